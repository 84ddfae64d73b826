import TransitBase
import TransitModel
import TransitStore

/// What the board asks of the world. The state itself does no I/O.
enum Effect {
  case quit, suspend, sync, undo
  /// Read the history of the open task.
  case openHistory
  case open(TaskSummary)
  case move(UUID, Status)
  case edit(UUID, TaskEdit)
  case comment(UUID, String)
  case openEditor(UUID)
  case add(name: String, description: String, type: TaskType, project: UUID)
  /// Nil for a new project.
  case project(UUID?, ProjectEdit)
  case setSync(SyncMode)
}
