import TransitBase

/// The part of a task that lists and boards need: small enough to hold for every task at once.
///
/// Lists copy thousands of these many times over, so the fields lie behind one pointer. A change makes a new box.
package struct TaskSummary: Equatable, Sendable {
  private struct Fields: Equatable {
    var uuid: UUID
    var number: TaskNumber?
    var name: String
    var type: TaskType
    var project: String
    var created: Timestamp
    var datedStatus: DatedStatus
    var checklist: Progress
    var plan: Plan
    var subtasks = Progress()
    /// One at most. In an array, it takes no room in the many tasks that have none.
    var claims: [Claim] = []
  }

  private final class Box: Sendable {
    let fields: Fields

    init(_ fields: Fields) { self.fields = fields }
  }

  private var box: Box

  /// With the defaults, it is a new task: a provisional idea.
  package init(
    uuid: UUID, number: TaskNumber? = nil, name: String, type: TaskType, project: String, created: Timestamp,
    datedStatus: DatedStatus? = nil, checklist: Progress = Progress(), plan: Plan = Plan()
  ) {
    box = Box(
      Fields(
        uuid: uuid, number: number, name: name, type: type, project: project, created: created,
        datedStatus: datedStatus ?? DatedStatus(entering: .idea, at: created), checklist: checklist,
        plan: plan))
  }

  package static func == (left: TaskSummary, right: TaskSummary) -> Bool {
    left.box.fields == right.box.fields
  }

  private mutating func change(_ body: (inout Fields) -> Void) {
    var fields = box.fields
    body(&fields)
    box = Box(fields)
  }

  package var uuid: UUID {
    get { box.fields.uuid }
    set { change { $0.uuid = newValue } }
  }

  /// Nil while the task is provisional.
  package var number: TaskNumber? {
    get { box.fields.number }
    set { change { $0.number = newValue } }
  }

  package var name: String {
    get { box.fields.name }
    set { change { $0.name = newValue } }
  }

  package var type: TaskType {
    get { box.fields.type }
    set { change { $0.type = newValue } }
  }

  /// The key of its project.
  package var project: String {
    get { box.fields.project }
    set { change { $0.project = newValue } }
  }

  package var created: Timestamp {
    get { box.fields.created }
    set { change { $0.created = newValue } }
  }

  package var datedStatus: DatedStatus {
    get { box.fields.datedStatus }
    set { change { $0.datedStatus = newValue } }
  }

  /// Without the abandoned ones. Like the claim, this is in no file of its own: queries add it.
  package var subtasks: Progress {
    get { box.fields.subtasks }
    set { change { $0.subtasks = newValue } }
  }

  /// Counted by queries too.
  package var checklist: Progress {
    get { box.fields.checklist }
    set { change { $0.checklist = newValue } }
  }

  package var plan: Plan {
    get { box.fields.plan }
    set { change { $0.plan = newValue } }
  }

  /// The claim that holds it. That is in no file: queries add it to their results.
  package var claim: Claim? {
    get { box.fields.claims.first }
    set { change { $0.claims = newValue.map { [$0] } ?? [] } }
  }

  /// False is a quick way to know that it has neither a plan nor a claim.
  package var hasPlanOrClaim: Bool { !box.fields.plan.isEmpty || !box.fields.claims.isEmpty }
}

extension TaskSummary {
  /// Whether it is open and waits for a later day.
  package func isSnoozed(on today: Day) -> Bool {
    hasPlanOrClaim && !status.isTerminal && plan.wait.map { $0 > today } == true
  }

  /// Whether it waits for a person, here or on the branch that its claim names.
  package var isHandedOff: Bool { (claim.map { $0.recordedStatus ?? .inProgress } ?? status).isHandoff }

  package func isOverdue(on today: Day) -> Bool {
    hasPlanOrClaim && !status.isTerminal && plan.due.map { $0 < today } == true
  }

  package var status: Status { datedStatus.status }

  /// Nil for an open task, even if a hand edit left the time in its file.
  package var completed: Timestamp? { status.isTerminal ? datedStatus.completed : nil }

  /// What to type to name it.
  package var handle: String { number?.description ?? uuid.short }

  /// Oldest first, in an order that every clone agrees on.
  package func isOlder(than other: TaskSummary) -> Bool { age < other.age }

  package func hasLowerNumber(than other: TaskSummary) -> Bool { numberOrder < other.numberOrder }

  /// Provisional tasks will get higher numbers than any other, oldest first.
  var numberOrder: (Int, Timestamp, UUID) { (number?.value ?? .max, created, uuid) }

  private var age: (Timestamp, UUID) { (created, uuid) }
}

extension [TaskSummary] {
  /// How many tasks are neither done nor abandoned, by project key.
  package var activeCounts: [String: Int] {
    reduce(into: [:]) { if !$1.status.isTerminal { $0[$1.project, default: 0] += 1 } }
  }

  /// Sorts by a key, and within one key by number. Each key is worked out once.
  func sorted<Key: Comparable>(highestNumberFirst: Bool = false, by key: (TaskSummary) -> Key)
    -> [TaskSummary]
  {
    var entries = indices.map { (key: key(self[$0]), order: self[$0].numberOrder, index: $0) }
    entries.sort { one, other in
      if one.key != other.key { return one.key < other.key }
      return highestNumberFirst ? other.order < one.order : one.order < other.order
    }
    return entries.map { self[$0.index] }
  }
}
