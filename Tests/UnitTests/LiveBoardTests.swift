import TestSupport
import Testing
import TransitModel
import TransitTerminal

@testable import TransitBoard

@Suite struct LiveBoardTests {
  private static let now = time("2026-12-02T09:00Z")

  private static var tasks: [Task] {
    let names = ["Login fails after a password reset", "日本語のタイトルを折り返す", "Share by link 🔗 cafe\u{301}"]
    let statuses: [Status] = [
      .idea, .spec, .readyForImplementation, .inProgress, .readyForReview, .inProgress, .done, .abandoned,
    ]
    return (statuses + Array(repeating: .inProgress, count: 6)).enumerated().map { index, status in
      var made = task(index + 1, status, in: index.isMultiple(of: 2) ? "api" : "website")
      made.name = names[index % names.count]
      made.metadata["git.branch"] = "main"
      made.description =
        "Some **bold** `code` and a [link](https://example.com).\n\n- [x] done\n- [ ] open\n\n> Quoted\n\n| a | b |\n|---|---|\n| 1 | 2 |"
      return made
    }
  }

  private func state(columns: Int = 200, rows: Int = 24) -> LiveState {
    LiveState(
      size: (columns, rows),
      data: LiveData(
        tasks: Self.tasks.map(\.summary), projects: catalog, now: Self.now, syncState: "no remote"))
  }

  /// Sends what a terminal would, opens details as the loop does, and returns the last other effect.
  @discardableResult
  private func send(_ text: String, to state: inout LiveState) -> Effect? {
    var decoder = InputDecoder()
    var last = Effect?.none
    for event in text.utf8.flatMap({ decoder.decode([$0]) }) + decoder.pause() {
      guard let effect = state.handle(event) else { continue }
      guard case .open(let summary) = effect, let task = Self.tasks.first(where: { $0.uuid == summary.uuid })
      else {
        last = effect
        continue
      }
      state.open(
        TaskSheet(
          task, project: catalog[task.project], path: "T.md", times: TimeLabels(now: Self.now, zone: .utc)))
    }
    return last
  }

  @Test(arguments: [200, 100, 50]) func screensLookAsRecorded(columns: Int) throws {
    let scenes = [
      ("Opening", ""), ("Scrolled", "G"), ("Last column", "l"),
      ("Dragging", "\u{1B}[<0;\(columns * 3 / 4);4M\u{1B}[<32;11;1M"), ("Search", "/login"),
      ("Task", "\r"), ("Edit", "\re"), ("Add", "aA name"), ("Filter", "f "), ("Settings", ","), ("Keys", "?"),
    ]
    let text = scenes.map { name, keys in
      var state = state(columns: columns)
      send(keys, to: &state)
      return "=== \(name)\n" + state.lines.map { $0.rendered(.none) + "\n" }.joined()
    }
    try Baseline.check(text.joined(), against: "Tests/UnitTests/Screens/\(columns).txt")
  }

  @Test(arguments: [
    ("H", Status.spec), ("L", .done), ("1", .idea), ("\u{1B}[1;2D", .spec),
    ("\u{1B}[<0;130;5M\u{1B}[<32;50;9M\u{1B}[<0;50;9m", .planning),
  ])
  func aMoveGivesTheColumnsPlainStatus(keys: String, status: Status) {
    var state = state()
    guard case .request(.triage(let uuids, let edit)) = send(keys, to: &state) else {
      _ = Issue.record("Nothing was moved")
      return
    }
    #expect(uuids == [Self.tasks[4].uuid] && edit.status == status)
    #expect(send("4", to: &state) == nil)
  }

  @Test func savingWritesOnlyWhatWasChanged() {
    var state = state()
    guard case .request(.edit(_, let edit)) = send("\re\t\tl\t\t\t\rb=2\u{13}", to: &state) else {
      _ = Issue.record("Nothing was saved")
      return
    }
    #expect(
      edit.name == nil && edit.description == nil && edit.status == nil && edit.project == nil
        && edit.type == .feature)
    #expect(edit.metadata.map { "\($0.key)=\($0.value ?? "")" } == ["b=2"])
  }

  @Test func altWithAKeyIsNotEscape() {
    var decoder = InputDecoder()
    #expect(decoder.decode(Array("\u{1B}b\u{1B}\u{7F}x".utf8)) == [.character("x")])
    #expect(decoder.decode([0x1B]) + decoder.decode(Array("q".utf8)) == [.escape, .character("q")])
  }

  @Test func aKeyMeantForATaskThatWentAwayMovesNoOther() {
    var state = state()
    send("\u{1B}[<0;130;5M", to: &state)
    var data = state.data
    data.tasks.remove(at: 4)
    state.update(data)
    #expect(send("5\u{1B}[<0;50;9m", to: &state) == nil)
    #expect(send("5", to: &state) != nil)
  }

  @Test func typingIsNotLostInOneKeyPress() {
    var state = state()
    send("\re mine", to: &state)
    #expect(send("\u{03}", to: &state) == nil && state.notice != nil)
    #expect(send("\u{03}", to: &state) != nil)
  }

  @Test(arguments: [
    ([InputEvent.home], "|abc"), ([.control("a")], "|abc"), ([.left, .home], "|abc"),
    ([.home, .right], "a|bc"),
    ([.home, .end], "abc|"), ([.home, .control("e")], "abc|"), ([.left], "ab|c"),
  ]) func movingTheCursorKeepsTheText(keys: [InputEvent], expected: String) {
    var field = TextField("abc")
    for key in keys + [.character("|")] { field.handle(key) }
    #expect(field.text == expected)
  }

  @Test func arrowsStayInATextOfSeveralLines() {
    var state = state()
    send("aName\tone\rtwo\u{1B}[A!\u{1B}[B?", to: &state)
    #expect(state.form?.text("Description") == "one!\ntwo?")
  }

  @Test func pastedTextIsTextNotKeys() {
    var state = state()
    #expect(send("\u{1B}[200~q1\r\u{1B}[201~", to: &state) == nil)
    #expect(send("a\u{1B}[200~Two\r\nlines\u{1B}[201~", to: &state) == nil)
    #expect(state.form?.text("Name") == "Two lines")
  }

  @Test func theSelectionFollowsItsTaskThroughAReload() {
    var state = state(columns: 50)
    send("jj", to: &state)
    let selected = state.columns.selected?.uuid
    var data = state.data
    for index in data.tasks.indices where data.tasks[index].uuid == selected {
      data.tasks[index].datedStatus = DatedStatus(entering: .idea, at: Self.now)
    }
    state.update(data)
    #expect((state.columns.selected?.uuid, state.columns.visible) == (selected, 0..<1))
  }

  @Test(arguments: 0..<10) func anyInputAtAnySizeFillsTheScreenExactly(seed: Int) {
    var random = Seeded(seed)
    var state = state()
    let keys =
      "hjklGg1fa,/?eccxptdwmzPCSRo:- \r\r\t\u{1B}\u{1B}q\u{7F}日".map(String.init) + ["\u{1B}[D", "\u{1B}[6~"]
    for _ in 0..<150 {
      if random.oneIn(10) { state.size = (random.number(1..<220), random.number(1..<50)) }
      let mouse =
        "\u{1B}[<\(random.pick([0, 32, 65]));\(random.number(0..<230));\(random.number(0..<60))\(random.pick(["M", "m"]))"
      send(random.oneIn(4) ? mouse : random.pick(keys), to: &state)
      let lines = state.lines
      #expect(lines.count == state.size.rows && lines.allSatisfy { $0.cells <= state.size.columns })
    }
  }

  @Test func theOlderTasksSayWhenThereAreMoreBelow() {
    let older = (1...30).map { task($0, .done, at: "2026-01-01").summary }
    var state = LiveState(
      size: (100, 12), data: LiveData(tasks: older, projects: catalog, now: Self.now, syncState: "no remote"))
    send("o", to: &state)
    #expect(state.lines[0].rendered(.none).contains("more below"))
    send(String(repeating: "j", count: 29), to: &state)
    #expect(!state.lines[0].rendered(.none).contains("more below"))
  }
}
