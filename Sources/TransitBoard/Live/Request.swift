import TransitBase
import TransitModel
import TransitService
import TransitStore

/// Something for the service to do. It may wait for a lock or the network, so it runs off the key loop.
enum Request: Sendable {
  case move(UUID, Status)
  case edit(UUID, TaskEdit)
  case add(TaskEdit)
  /// Nil for a new project.
  case project(UUID?, ProjectEdit)
  case setSync(SyncMode)
  case undo
  case sync, catchUp, giveNumbers

  /// What the board has to do about a request that succeeded, besides reading the tracker again.
  enum Outcome: Sendable {
    case done
    case added(UUID)
    case undid(subject: String)
    case turnedSyncOn
    case syncStopped(TransitError)
  }

  /// The user's changes are made one at a time and in order. The rest must not hold them up.
  var isUserChange: Bool {
    switch self {
    case .move, .edit, .add, .project, .setSync, .undo: true
    case .sync, .catchUp, .giveNumbers: false
    }
  }

  var isSync: Bool {
    switch self {
    case .sync, .catchUp: true
    default: false
    }
  }

  func send(to service: Service) -> Reply<Outcome> {
    switch self {
    case .move(let uuid, let status): Request.edit(uuid, TaskEdit(status: status)).send(to: service)
    case .edit(let uuid, let edit): service.editTask(TaskReference(uuid), edit).map { _ in .done }
    case .add(let fields): service.addTask(fields).map { .added($0.task.uuid) }
    case .project(let uuid?, let edit): service.editProject(.uuid(uuid), edit).map { _ in .done }
    case .project(nil, let fields): service.addProject(fields).map { _ in .done }
    case .setSync(let mode):
      service.changeSetting(.sync, to: mode.rawValue).map { $0.hasTurnedSyncOn ? .turnedSyncOn : .done }
    case .undo: service.undo().map { .undid(subject: $0.subject) }
    case .sync: service.sync().map(Self.outcome)
    case .catchUp:
      service.catchUp().map { catchUp in
        guard case .synced(let attempt) = catchUp else { return .done }
        return Self.outcome(of: attempt)
      }
    case .giveNumbers: service.giveNumbers().map { _ in .done }
    }
  }

  private static func outcome(of attempt: SyncAttempt) -> Outcome {
    attempt.refusal.map(Outcome.syncStopped) ?? .done
  }
}
