import TestSupport
import Testing
import TransitBase
import TransitFormat
import TransitModel

@Suite struct TaskFileTests {
  @Test func readsEveryField() throws {
    let task = try read(cleanFile).task
    #expect(task.number == TaskNumber(42))
    #expect(task.uuid.description == "3f2a9c1e-7b1d-4c55-9a40-0d6f5e2b8a11")
    #expect(task.datedStatus == DatedStatus(entering: .done, at: time("2026-12-03T16:00:00Z")))
    #expect(task.created.precise == "2026-12-01T09:30:00.123Z")
    #expect((task.project, task.type, task.metadata["git.branch"]) == ("website", .bug, "fix/login"))
    #expect(
      (task.name, task.description) == (
        "Login fails after a password reset", "The description: any Markdown."
      ))
    #expect(
      task.comments == [
        TaskComment(
          author: "Sam", created: time("2026-12-02T11:00Z"), text: "Every line of a comment is quoted.")
      ])
  }

  @Test func writesTheDocumentedLayout() throws {
    #expect(try TaskFile(read(cleanFile).task, context: context).raw == cleanFile)
  }

  @Test(arguments: 0..<40) func anyTextSurvivesWriteAndRead(seed: Int) throws {
    var random = Seeded(seed)
    for _ in 0..<15 {
      var wanted = task(1)
      wanted.name = random.line()
      wanted.description = random.paragraphs()
      wanted.comments = (0..<random.number(0..<3)).map { _ in random.comment() }
      for _ in 0..<random.number(0..<4) {
        wanted.metadata[random.line()] = random.awkwardText(multiline: true)
      }
      let crlf = try read(cleanFile.lines.joined(separator: "\r\n"))
      for bytes in [try TaskFile(wanted, context: context).bytes, try crlf.updated(to: wanted).bytes] {
        let found = try TaskFile(bytes: bytes, context: context).task
        #expect(found == wanted)
        #expect(
          found.description.isIdentical(to: wanted.description) && found.name.isIdentical(to: wanted.name))
      }
    }
  }

  @Test(arguments: ["1.10", "007", "no", "null", "~", "", "2026-01-01", "#12", "a: b"])
  func metadataIsQuotedWhereOtherReadersWouldConvertIt(value: String) throws {
    #expect(try read(cleanFile).changing { $0.metadata["v"] = value }.raw.contains("\n  v: \"\(value)\"\n"))
  }

  @Test func textTypedUnderTheCommentsIsShown() throws {
    let file = try read(cleanFile + "\nA note\nby hand\n")
    #expect(file.task.comments.last == TaskComment(author: "", created: nil, text: "A note\nby hand"))
  }

  @Test func aCommentsHeadingInACodeBlockIsText() throws {
    let description = "```\n## Comments\n```"
    let task = try read(variant(["The description: any Markdown.": description])).task
    #expect((task.description, task.comments.count) == (description, 1))
  }

  @Test(
    arguments: [
      (variant(["status: done": "status: finished"]), 4, "Unknown status 'finished'"),
      (variant(["type: bug": "type: bug\nType: chore"]), 10, "given twice"),
      (variant(["type: bug": "type: \"bug"]), 9, "not valid YAML"),
      (variant(["type: bug": "type: [bug]"]), 9, "list or a mapping"),
      (variant(["website": "nowhere"]), 8, "no project 'nowhere'"),
      (variant(["2026-12-01T09:30:00.123Z": "03/04/2026"]), 7, "03/04/2026"),
      (variant(["T-42": "T-99999999999999999999"]), 2, "not a task number"),
      (variant(["fix/login": "{a: b}"]), 11, "not text"),
      (variant(["login\n---": "login"]), 1, "never closed"),
      (
        variant(["type: bug": "<<<<<<< HEAD\ntype: bug\n=======\ntype: chore\n>>>>>>> other"]), 9,
        "conflict markers"
      ),
      (variant(["type: bug": "a: &x bug\ntype: *x"]), 10, "aliases"),
      (variant(["type: bug": "a: " + String(repeating: "[", count: 5000)]), 9, "limit of 64"),
      (variant(["type: bug": "a: " + String(repeating: "x", count: 1 << 18)]), 1, "limit of 256 KiB"),
      (variant(["Login fails": String(repeating: "x", count: 1001)]), 14, "limit of 1000"),
      (cleanFile + String(repeating: "x", count: 4 << 20), 1, "limit of 4 MiB"),
    ].map(Case.init))
  func problemsNameTheirLineAndCause(_ broken: Case) {
    let problem = #expect(throws: Problem.self) { try read(broken.text) }
    #expect(problem?.line == broken.line)
    #expect(problem?.cause.contains(broken.cause) == true)
  }

  struct Case: CustomTestStringConvertible {
    let text: String
    let line: Int
    let cause: String

    var testDescription: String { cause }
  }
}
