import Testing
import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore

@Suite struct AttachingTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.add("Dark mode")
  }

  @Test func aFileIsCommittedWithItsLinkEvenIfTheRepositoryIgnoresItsKind() throws {
    try scratch.write("*.log\n", to: "../.gitignore")
    let path = try attach("My [1st] run.log", "Failed\n")
    #expect(path.hasPrefix("attachments/T-1/") && path.hasSuffix("-my-1st-run.log"))
    #expect(try scratch.task(1).description == "[My \\[1st\\] run.log](../\(path))")
    #expect(try scratch.git("show", "HEAD:.transit/" + path) == "Failed")
    #expect(try scratch.subjects().first == "T-1: attach My [1st] run.log (Dark mode)")
    #expect(try scratch.git("status", "--porcelain", ".transit") == "")
    #expect(try findings() == [])
  }

  @Test func theSameFileIsLinkedOnceAndAnotherOfItsNameBesideIt() throws {
    let paths = try ["one", "one", "two"].map { try attach("shot.png", $0) }
    #expect(paths[0] == paths[1])
    #expect(try scratch.task(1).description == "![shot.png](../\(paths[0]))\n\n![shot.png](../\(paths[2]))")
  }

  @Test(arguments: ["../../config.yml", "/etc/passwd", ".git", "a\nb", String(repeating: "é.", count: 400)])
  func noNameLeadsOutOfTheTasksFolder(name: String) throws {
    let path = try attach(name, "x")
    #expect(path.split(separator: "/").dropLast() == ["attachments", "T-1"])
    #expect(try scratch.git("show", "HEAD:.transit/" + path) == "x")
    #expect(try findings() == [])
  }

  @Test(arguments: [("    indented code", ""), ("````\nA pasted log", "\n````")])
  func theDescriptionStaysAsItWasTypedAndTheLinkWorks(typed: String, closing: String) throws {
    try scratch.replace("# Dark mode", with: "# Dark mode\n\n" + typed, in: "tasks/T-1.md")
    let path = try attach("a.log", "x")
    #expect(try scratch.read("tasks/T-1.md").hasSuffix("\n\(typed)\(closing)\n\n[a.log](../\(path))\n"))
    #expect(try scratch.git("status", "--porcelain") == "")
  }

  @Test func theLimitIsNamed() throws {
    let largest = [UInt8](repeating: 0, count: 10 << 20)
    _ = try NewAttachment(named: "large", bytes: largest)
    let refusal = #expect(throws: TransitError.self) {
      try NewAttachment(named: "large", bytes: largest + [0])
    }
    #expect(refusal?.cause.contains("10 MiB") == true)
  }

  @Test(arguments: [#""path": "/etc/passwd""#, #""base64": "no!""#, #""text": "a", "base64": "YQ==""#])
  func theOperationTakesOnlyContent(keys: String) throws {
    let refusal = try scratch.refusal(of: "attach_file", #"{"displayId": 1, "name": "a", \#(keys)}"#)
    #expect(refusal?.code == .invalidInput)
  }

  @Test func checkWarnsOfADeadLinkAtItsLineAndAttachingAgainMendsIt() throws {
    let path = try attach("shot.png", "one")
    try scratch.git("rm", "--quiet", ".transit/" + path)
    try scratch.git("commit", "--quiet", "--message", "Remove it")
    let line = try #require(scratch.read("tasks/T-1.md").lines.firstIndex { $0.contains(path) }) + 1
    #expect(try findings() == ["dead-link \(line)"])
    try attach("shot.png", "one")
    #expect(try findings() == [])
    #expect(try scratch.git("status", "--porcelain") == "")
  }

  @Test func aLinkToCodeIsCheckedOnlyWhileItsTaskIsOpen() throws {
    try scratch.write("", to: "../here.c")
    var edit = TaskEdit()
    edit.description =
      "[a](../../here.c) [b](/gone.c) [c](https://example.com/x) [f](//example.com/y) [d](#top) `[e](code)`"
    _ = try scratch.service.editTask(reference(1), edit).result.get()
    #expect(try findings().count == 1)
    _ = try scratch.service.editTask(reference(1), TaskEdit(status: .done)).result.get()
    #expect(try findings() == [])
  }

  @Test(arguments: ["", "Some text."])
  func filesAttachedOnTwoBranchesMergeIntoTwoLinks(description: String) throws {
    var edit = TaskEdit()
    edit.description = description
    _ = try scratch.service.editTask(reference(1), edit).result.get()
    try scratch.addRemote()
    try scratch.git("branch", "other")
    try attach("shot.png", "one")
    try scratch.git("push", "--quiet", "origin", "main")
    try scratch.git("reset", "--quiet", "--hard", "other")
    try attach("shot.png", "two")
    _ = try scratch.service.sync().result.get().completed()
    let lines = try scratch.task(1).description.lines.filter { !$0.isEmpty && $0 != description }
    #expect(AttachmentLink.all(makingUp: lines)?.count == 2, "\(lines)")
    #expect(try scratch.read("tasks/T-1.md").hasSuffix(".png)\n"))
    #expect(try findings() == [])
  }

  @Test func aTaskWithLinksKeepsItsDepthWhenItsNumberWouldMoveIt() throws {
    let path = try attach("shot.png", "one")
    try scratch.replace("id: T-1", with: "id: T-999", in: "tasks/T-1.md")
    try scratch.git("commit", "--quiet", "--all", "--message", "Renumber")
    try scratch.git("update-ref", "-d", "refs/transit/counter")
    var fields = renaming(to: "With a link")
    fields.description = "![it](../\(path))"
    #expect(try scratch.service.addTask(fields).result.get().path.hasSuffix("tasks/T-1000.md"))
    #expect(try scratch.add("Without").path.hasSuffix("tasks/1000/T-1001.md"))
  }

  @discardableResult
  private func attach(_ name: String, _ text: String) throws -> String {
    let attachment = try NewAttachment(named: name, bytes: Array(text.utf8))
    return try scratch.service.attach([attachment], to: reference(1)).result.get().paths[0]
  }

  private func findings() throws -> [String] {
    try scratch.service.check(fixing: false).result.get().findings.map {
      "\($0.kind.rawValue) \($0.problem.line)"
    }
  }

  @Test func anImageThatIsLinkedManyTimesTakesItsRoomOnAPageOnce() throws {
    let image = String(repeating: "x", count: Limits.embeddedImageBytes)
    let first = try attach("first.png", image)
    let last = try attach("last.png", image)
    let repeats = String(repeating: "![](../\(first))\n", count: Limits.embeddedImagesBytes / image.count)
    try scratch.replace("![first.png]", with: repeats + "![first.png]", in: "tasks/T-1.md")
    let board = try scratch.service.boardInFull(matching: TaskQuery()).result.get()
    #expect(board.images.values.flatMap(\.keys).sorted() == ["../" + first, "../" + last])
  }
}
