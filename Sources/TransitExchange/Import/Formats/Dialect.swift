import TransitJSON
import TransitModel

/// How one tool's export differs from what any table or list of objects may hold.
struct Dialect: Sendable {
  enum Container { case table, json, tableOrJSON, folder }

  /// Which day a due time falls on.
  enum Days {
    case asWritten
    /// The day of that instant, here.
    case local
    /// The instant is a midnight in its author's zone.
    case nearestMidnight
  }

  let container: Container
  /// Each is a set of columns that only this tool writes together.
  var headerSigns: [[String]] = []
  /// Its own names for each role, the surest first. They come before the usual ones.
  var columns: [Role: [String]] = [:]
  /// Those that do not mean here what their names usually do.
  var plainColumns: [String] = []
  var roleOfOtherColumn: @Sendable (String) -> Role? = { _ in nil }
  var statuses: [Status: [String]] = [:]
  var types: [TaskType: [String]] = [:]
  var priorities: [Priority: [String]] = [:]
  var days = Days.asWritten
  /// Whether a time without an offset is in UTC, not local.
  var writesUTC = false
  /// Whether no other source could have the same IDs, so that a link may lead to a task of an earlier import.
  var hasUniqueIDs = false
  /// Whether only the source's name tells its records from those of another source.
  var isScopedByName = false
  /// The tasks in a JSON document of its own shape, each as a flat object. Nil for any other document.
  var unpack: @Sendable (JSON, inout Source) -> [JSON]? = { _, _ in nil }
  /// Does what the tables above cannot say.
  var adapt: @Sendable (inout Source) throws -> Void = { _ in }
}
