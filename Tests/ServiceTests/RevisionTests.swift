import Testing
import TransitBase
import TransitJSON
import TransitModel

@Suite struct RevisionTests {
  private typealias Change = (operation: String, first: String, second: String)

  private static let changes: [Change] = [
    ("update_task", #""name": "A""#, #""name": "B""#),
    ("update_task", #""description": "A""#, #""description": null"#),
    ("update_task", #""type": "bug""#, #""type": "chore""#),
    ("update_task", #""priority": "high""#, #""priority": null"#),
    ("update_task", #""labels": ["a"]"#, #""labels": ["b"]"#),
    ("update_task_status", #""status": "spec""#, #""status": "done", "comment": "Done""#),
    ("update_metadata", #""metadata": {"a": "1"}"#, #""metadata": {" a ": "2", "new": "2"}"#),
    ("update_metadata", #""metadata": {"b": "1"}"#, #""metadata": {"b": null}"#),
  ]

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.add("One")
  }

  private func revision(of number: Int = 1) throws -> String {
    try #require(scratch.call("get_task", #"{"displayId": \#(number)}"#)["revision"]?.string)
  }

  private func send(_ operation: String, _ fields: String, expecting revision: String) throws -> TransitError?
  {
    try scratch.refusal(of: operation, #"{"displayId": 1, "expectedRevision": "\#(revision)", \#(fields)}"#)
  }

  @Test func onlyAChangeToAFieldThatIsSetIsAConflict() throws {
    let first = try revision()
    for change in Self.changes {
      #expect(try send(change.operation, change.first, expecting: first) == nil, "\(change.first)")
      let file = try scratch.read("tasks/T-1.md")
      #expect(
        try send(change.operation, change.second, expecting: first)?.code == .conflict, "\(change.second)")
      #expect(try scratch.read("tasks/T-1.md") == file)
      #expect(try send(change.operation, change.second, expecting: revision()) == nil, "\(change.second)")
    }
  }

  @Test func aHandEditCountsAndTheRefusalSaysWhatItIs() throws {
    let read = try revision()
    try scratch.replace("# One", with: "# Typed", in: "tasks/T-1.md")
    #expect(
      try send("update_task", #""name": "Mine""#, expecting: read)?.cause
        == "T-1 has changed since you read it: name is now 'Typed'. Nothing was changed.")
  }

  @Test func aCommentMakesANewRevisionButNoConflict() throws {
    let read = try revision()
    try scratch.call("add_comment", #"{"displayId": 1, "content": "Seen"}"#)
    #expect(try revision() != read)
    #expect(try send("update_task", #""name": "Mine""#, expecting: read) == nil)
  }

  @Test func anUpdateAnswersWithTheRevisionThatItLeaves() throws {
    let answer = try scratch.call(
      "update_task", #"{"displayId": 1, "description": " Two\r\nlines ", "labels": ["a"]}"#)
    #expect(try answer["revision"]?.string == revision())
  }

  @Test func anotherTasksRevisionAndOtherTextsAreRefused() throws {
    try scratch.add("One")
    #expect(try send("update_task", #""name": "Mine""#, expecting: revision(of: 2))?.code == .conflict)
    for text in ["", "7", String(try revision().dropLast())] {
      #expect(try send("update_task", #""name": "Mine""#, expecting: text)?.code == .invalidInput)
    }
  }
}
