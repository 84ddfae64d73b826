import Testing
import TransitBase
import TransitFormat
import TransitModel

@Suite struct TolerantReadingTests {
  /// A way of saving a text, which must not change what it says.
  struct Saving: CustomTestStringConvertible {
    let testDescription: String
    let bytes: @Sendable (String) -> [UInt8]
  }

  private static let crlf: @Sendable (String) -> String = { $0.lines.joined(separator: "\r\n") }

  private static let savings = [
    Saving(testDescription: "BOM") { [0xEF, 0xBB, 0xBF] + $0.utf8 },
    Saving(testDescription: "CRLF") { Array(crlf($0).utf8) },
    Saving(testDescription: "CR") { Array($0.lines.joined(separator: "\r").utf8) },
    Saving(testDescription: "UTF-16 LE") {
      [0xFF, 0xFE] + crlf($0).utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    },
    Saving(testDescription: "UTF-16 BE") {
      [0xFE, 0xFF] + $0.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
    },
    Saving(testDescription: "no final newline") { Array($0.utf8.dropLast()) },
    Saving(testDescription: "blank lines first") { Array(("\n  \n" + $0).utf8) },
    Saving(testDescription: "spaces after fences") { Array($0.replacing("---\n", with: "--- \t\n").utf8) },
  ]

  private static func edit(_ task: inout Task) {
    task.metadata["ci.build"] = "ünï"
    task.comments.append(TaskComment(author: "Zoë", created: time("2026-12-05"), text: "Two\nlines"))
  }

  @Test(arguments: [
    variant(["status: done": "status: done\u{A0}"]), variant(["status: done": "status:\u{A0}done"]),
    variant(["type: bug": "type: \u{3000}bug"]), variant(["# Login": "#\u{A0}Login"]),
    variant(["status: done": "status: Closed"]), variant(["---\n\n#": "...\n\n#"]),
  ])
  func whatLooksTheSameReadsTheSameAndCanBeEdited(text: String) throws {
    func change(_ task: inout Task) {
      task.name = "Other"
      task.type = .chore
      task.datedStatus = task.datedStatus.moved(to: .spec, at: time("2026-12-06"))
    }
    #expect(try read(text).task == read(cleanFile).task)
    #expect(try read(text).changing(change).task == read(cleanFile).changing(change).task)
  }

  @Test(arguments: savings) func anyWayOfSavingReadsTheSameAndIsKept(saving: Saving) throws {
    let file = try TaskFile(bytes: saving.bytes(cleanFile), context: context)
    #expect(try file.task == read(cleanFile).task)
    #expect(try file.changing(Self.edit).bytes == saving.bytes(read(cleanFile).changing(Self.edit).raw))
  }

  private static let name = "Login fails after a password reset"
  private static let started = variant(["status: done": "status: in-progress"])

  private static let spellings: [[String]] = [
    ["status: in-progress", "STATUS: In Progress"], ["in-progress", "in_progress"],
    ["in-progress", "inProgress"],
    ["status_changed", "Status-Changed"], ["type: bug", "Type:   BUG"], ["type: bug", "\"type\": 'bug'"],
    ["T-42", "42"], ["T-42", "\"t-42\""],
    ["3f2a9c1e-7b1d", "3F2A9C1E-7B1D"], ["type: bug", "# a comment\ntype: bug # another"],
    ["website", "Web Site"], ["website", "WEBSITE"],
    ["website", UUID.derived(from: "website").description], ["2026-12-03T16:00:00Z", "2026-12-03 16:00:00"],
    ["2026-12-03T16:00:00Z", "2026-12-03T16:00Z"], ["2026-12-03T16:00:00Z", "'2026-12-03 18:30 +02:30'"],
    ["2026-12-03T16:00:00Z", "2026-12-03T08:00:00-0800"], ["# " + name, name + "\n====="],
    ["# " + name, name + "\n-----"],
    ["---\n\n# " + name, "title: \(name)\n---"], ["---\n\n# " + name, "Name: \"\(name)\"\n---"],
    ["id:", "title: \(name)\nid:"],
    ["## Comments", "## comments "], ["** · 2026-12-02T11:00:00Z\n> ", "** - 2026-12-02 11:00\n"],
  ]

  @Test(arguments: spellings) func anySpellingReadsTheSameAndIsKept(swap: [String]) throws {
    let file = try read(variant(of: Self.started, [swap[0]: swap[1]]))
    #expect(try file.task == read(Self.started).task)
    #expect(
      try file.changing(Self.edit).raw
        == variant(of: read(Self.started).changing(Self.edit).raw, [swap[0]: swap[1]]))
  }

  @Test func frontMatterMayBeOneFlowMapping() throws {
    let fields = cleanFile.lines[1...8].joined(separator: ", ") + ", metadata: {git.branch: fix/login}"
    let file = try read("---\n{\(fields)}\n" + cleanFile.lines[11...].joined(separator: "\n"))
    #expect(try file.task == read(cleanFile).task)
    #expect(try file.changing(Self.edit).raw.hasPrefix("---\n{\(fields.dropLast()), ci.build: ünï}}\n---"))
  }

  @Test(arguments: [("#12", "#12"), ("PR #12 # merged", "PR #12"), ("none # yet", "none"), ("# later", "")])
  func anUnquotedHashIsTextWhereItIsMeantSo(typed: String, value: String) throws {
    let file = try read(variant(["git.branch: fix/login": "git.pr: " + typed]))
    #expect(file.task.metadata["git.pr"] == value)
    #expect(try file.changing { $0.metadata["git.pr"] = "x" }.task.metadata["git.pr"] == "x")
  }

  @Test func aTimeWithoutAnOffsetIsLocal() throws {
    let text = variant(["completed: 2026-12-03T16:00:00Z": "completed: 2026-12-03"])
    let file = try TaskFile(bytes: Array(text.utf8), context: .init(zone: TimeZone { _ in -8 * 3600 }))
    #expect(file.task.completed == time("2026-12-03T08:00Z"))
    #expect(try file.dependsOnTimeZone && !read(variant(["16:00:00Z": "16:00+02:00"])).dependsOnTimeZone)
  }

  @Test func aFileOfCarriageReturnsCanStillTakeOneAsText() throws {
    let file = try read(cleanFile.lines.joined(separator: "\r")).changing { $0.description = "a\rb" }
    #expect(file.task.description == "a\rb")
  }

  @Test func aRenameGoesWhereTheNameIs() throws {
    let titled = variant(["---\n\n# " + Self.name: "title: Old\n---"])
    #expect(
      try read(titled).changing { $0.name = "New: yes" }.raw == variant(of: titled, ["Old": "\"New: yes\""]))
    #expect(try read(titled).changing { $0.description = "# Steps" }.task.name == "Old")
  }

  private static let wide: [UInt8] = cleanFile.utf8.filter { $0 < 0x80 }.flatMap { [$0, 0] }
  private static let latin1: [UInt8] = cleanFile.utf8.map { $0 == UInt8(ascii: "L") ? 0xE9 : $0 }
  private static let unclear: [([UInt8], Int, String)] = [
    (Array(variant(["id:": "title: Other\nid:"]).utf8), 2, "two names"),
    (latin1, 14, "not UTF-8"),
    (wide, 1, "not UTF-8"),
    ([0xFF, 0xFE, 0, 0] + wide.flatMap { [$0, 0] }, 1, "not UTF-8"),
    (Array("Title\n\(cleanFile)".utf8), 1, "does not start with front matter"),
  ]

  @Test(arguments: unclear) func whatIsUnclearIsNeverGuessed(bytes: [UInt8], line: Int, cause: String) {
    let problem = #expect(throws: Problem.self) {
      try HandwrittenFile(bytes: bytes) == nil ? TaskFile(bytes: bytes, context: context) : nil
    }
    #expect(problem?.line == line && problem?.cause.contains(cause) == true)
  }

  @Test(arguments: [
    ("# Name\nText", "Name", "Text"), ("Name\n===\n\nText\n", "Name", "Text"),
    ("\nName\nText", "Name", "Text"), ("- item\n", "Task 1", "- item"),
    ("", "Task 1", ""), ("---\ntitle: Name\n---\nText\n", "Name", "Text"), ("---\n---\n# Name", "Name", ""),
    ("# Name\r\n\r\nA\r\nB\r\n", "Name", "A\nB"),
  ])
  func aNoteBecomesATask(text: String, name: String, description: String) throws {
    var expected = task(1)
    let file = try HandwrittenFile(bytes: Array(text.utf8))?.completed(from: expected, context: context)
    expected.name = name
    expected.description = description
    #expect(file?.task == expected)
  }
}
