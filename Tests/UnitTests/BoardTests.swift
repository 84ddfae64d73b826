import Testing
import TransitBase
import TransitBoard
import TransitModel
import TransitTerminal

@Suite struct BoardTests {
  private let now = time("2026-12-10T12:00:00Z")

  private func numbers(_ tasks: [Task], filter: [String] = []) throws -> [[Int]] {
    try Board(
      tasks: tasks.map(\.summary), projects: catalog, filter: filter.map(ProjectReference.typed), now: now
    )
    .columns.map { $0.tasks.compactMap(\.number?.value) }
  }

  @Test func handoffsComeFirstThenNewestThenHighest() throws {
    let tasks = [
      task(1, .spec, at: "2026-12-09"), task(2, .readyForImplementation, at: "2026-01-01"),
      task(3, .spec, at: "2026-12-08"),
      task(4, .spec, at: "2026-12-08"), task(5, .inProgress, at: "2026-12-09"), task(6, .readyForReview),
    ]
    #expect(try numbers(tasks) == [[], [], [2, 1, 4, 3], [6, 5], []])
  }

  @Test func theLastColumnHolds48HoursWithAbandonedLast() throws {
    var undated = task(5)
    undated.datedStatus = DatedStatus(status: .done, changed: time("2020-01-01"), completed: nil)
    let tasks = [
      task(1, .done, at: "2026-12-08T12:00:00Z"), task(2, .done, at: "2026-12-08T11:59:59Z"),
      task(3, .abandoned, at: "2026-12-10"),
      task(4, .done, at: "2026-12-09"), undated,
    ]
    #expect(try numbers(tasks).last == [4, 1, 5, 3])
    #expect(try Board(tasks: tasks.map(\.summary), projects: catalog, filter: [], now: now).olderCount == 1)
  }

  @Test func archivedProjectsShowOnlyWhenNamed() throws {
    let tasks = [task(1, in: "api"), task(2, in: "website"), task(3, in: "old")]
    #expect(try numbers(tasks).first == [2, 1])
    #expect(try numbers(tasks, filter: ["old", "API"]).first == [3, 1])
  }

  @Test func cardsThatDoNotFitTheHeightAreCounted() throws {
    let board = try Board(tasks: (1...9).map { task($0).summary }, projects: catalog, filter: [], now: now)
    let lines = PrintedBoard(board, width: 100, height: 9).lines.map { $0.rendered(.none) }
    #expect(lines.suffix(2) == ["+ 7 more:", "transit list"])
  }

  @Test(arguments: [14, 30, 73, 74, 80, 104, 120, 200, 400]) func cardsKeepStraightEdgesAtAnyWidth(width: Int)
    throws
  {
    let names = [
      "日本語のとても長いタイトルを折り返す必要があります", "👩‍👩‍👧 ❤️ 🇳🇿 e\u{301}", String(repeating: "x", count: 300), "a\u{1B}[2J\tb",
    ]
    let tasks = Status.allCases.enumerated().flatMap { index, status in
      names.enumerated().map { offset, name in
        var task = task(offset == 0 ? 0 : 99_990 + index, status, at: "2026-12-10", in: "website")
        task.name = name
        task.type = .documentation
        return task
      }
    }
    let lines = PrintedBoard(
      try Board(tasks: tasks.map(\.summary), projects: catalog, filter: [], now: now), width: width
    )
    .lines.map { $0.rendered(.none) }
    var edges: Set<Int> = []
    for line in lines {
      #expect(line.cells <= width)
      #expect(!line.contains("\u{1B}"))
      for index in line.indices where "│┃╭╮╰╯┏┓┗┛".contains(line[index]) {
        edges.insert(String(line[..<index]).cells)
      }
    }
    #expect(edges.count == (width < 74 ? 2 : 10))
  }

  @Test func aConditionThatNoTaskCanMeetEmptiesTheBoard() throws {
    let board = try Board(tasks: [task(1).summary], projects: catalog, filter: [], now: now)
    var query = TaskQuery()
    query.require(.not(.all([])))
    #expect(board.narrowed(by: query) { _ in [] }.isEmpty)
  }
}

extension Board {
  fileprivate init(tasks: [TaskSummary], projects: ProjectCatalog, filter: [ProjectReference], now: Timestamp)
    throws
  {
    let keys = try projects.keys(of: filter, otherwise: projects.active)
    self.init(tasks: tasks, projects: projects, keys: keys, isFiltered: !filter.isEmpty, now: now, zone: .utc)
  }
}
