import TestSupport
import Testing
import TransitBase
import TransitFormat
import TransitModel

@Suite struct StatusRuleTests {
  @Test(arguments: 0..<20) func anySequenceKeepsCompletionExactlyWhenTerminal(seed: Int) throws {
    var random = Seeded(seed)
    var file = try TaskFile(task(1), context: context)
    var now = file.task.datedStatus.changed
    for _ in 0..<30 {
      now = Timestamp(seconds: now.seconds + random.number(1..<5000))
      let before = file.task
      let status = random.pick(Status.allCases)
      file = try file.updated(
        to: TaskEdit(status: status).applied(to: before, projects: catalog, at: now) { _ in before.summary })
      #expect(file.task.status == status)
      #expect((file.task.datedStatus.completed != nil) == [.done, .abandoned].contains(status))
      if status == before.status {
        #expect(file.task == before)
      } else {
        #expect(file.task.datedStatus.changed == now)
        #expect(file.task.datedStatus.completed ?? now == now)
      }
    }
  }

  @Test func twoMovesInOneSecondGetDifferentTimes() {
    let now = time("2026-12-01T09:00:00Z")
    let first = DatedStatus(entering: .idea, at: now)
    #expect(first.moved(to: .spec, at: now).changed == time("2026-12-01T09:00:00.001Z"))
  }

  @Test func aStatusChangedByHandGetsItsDates() {
    let then = time("2026-12-01")
    let typed = time("2026-12-02")
    let now = time("2026-12-03")
    let open = DatedStatus(entering: .spec, at: then)
    let done = DatedStatus(entering: .done, at: then)
    #expect(
      DatedStatus(status: .done, changed: then, completed: nil).settled(after: open, at: now)
        == DatedStatus(entering: .done, at: now))
    #expect(
      DatedStatus(status: .spec, changed: then, completed: then).settled(after: done, at: now)
        == DatedStatus(entering: .spec, at: now))
    #expect(
      DatedStatus(status: .abandoned, changed: then, completed: then).settled(after: done, at: now).completed
        == now)
    #expect(
      DatedStatus(status: .done, changed: then, completed: typed).settled(after: open, at: now).completed
        == typed)
    #expect(DatedStatus(status: .spec, changed: then, completed: typed).settled(after: open, at: now) == open)
  }

  @Test(arguments: ["in-progress", "In Progress", "IN_PROGRESS", "inProgress", "in", "In-p"])
  func statusesMayBeTypedLoosely(text: String) throws {
    #expect(try Status(abbreviated: text) == .inProgress)
  }

  @Test(arguments: ["", "i", "ready", "-", "finished"]) func unclearStatusesAreRefused(text: String) {
    #expect(throws: TransitError.self) { try Status(abbreviated: text) }
  }
}
