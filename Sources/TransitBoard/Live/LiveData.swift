import TransitBase
import TransitModel
import TransitStore

/// What was last read from the tracker.
struct LiveData {
  var tasks: [TaskSummary] = []
  var projects = ProjectCatalog([])
  var now = Timestamp(seconds: 0)
  var zone = TimeZone.utc
  var syncMode = SyncMode.manual
  var syncState = ""
  /// Warnings about files that cannot be read.
  var problems: [String] = []
  /// The task whose detail is open.
  var sheet: TaskSheet?
  /// Its history, while that pane is open.
  var history: HistorySheet?
  /// The tasks in whose whole text a search was found. That takes a moment, so names are matched meanwhile.
  var found: (search: String, tasks: Set<UUID>) = ("", [])
}
