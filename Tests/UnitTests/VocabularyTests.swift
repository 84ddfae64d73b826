import Testing
import TransitBase
import TransitModel

@Suite struct VocabularyTests {
  @Test(arguments: ["", "5", "50", "T-5", "t-", "T", "05", "1", "abc", "999999999"])
  func narrowingTheTasksFirstLosesNoCompletion(start: String) {
    let numbers = [nil, 1, 5, 49, 50, 51, 499, 500, 509, 510, 5099, 59_999, TaskNumber.range.upperBound]
    let all = numbers.map { number in
      var task = TaskSummary(
        uuid: UUID(high: 0x5012_3456 << 32, low: 0), name: "A", type: .bug, project: "p",
        created: Timestamp(seconds: 0))
      task.number = number.flatMap { TaskNumber($0) }
      return task
    }
    let condition = Vocabulary.condition(forTasksStarting: start)
    let narrowed = all.filter { condition.holds(for: $0, passed: [], dependencies: Dependencies([])) }
    let words = [all, narrowed].map { tasks in
      Vocabulary(tasks: { tasks }, projects: { [] }).tasks(starting: start).map(\.word)
    }
    #expect(words[0] == words[1])
    if start == "50" { #expect(words[1] == ["50123456", "50", "500", "509", "5099"]) }
  }
}
