import Testing
import TransitModel
import TransitService

/// An editor saves a new file again, under the name that it had before it got its number.
@Suite struct LateSaveTests {
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    try scratch.add("First")
  }

  @Test(arguments: ["", "---\ntype: bug\n---\n"])
  func aNoteIsStillOneTaskAndKeepsWhatChangedMeanwhile(frontMatter: String) throws {
    try save(frontMatter + "# Dark mode\n")
    #expect(try scratch.git("ls-files", ".transit/tasks") == ".transit/tasks/T-1.md\n.transit/tasks/T-2.md")
    _ = try scratch.service.editTask(reference(2), TaskEdit(status: .spec)).result.get()
    try save(frontMatter + "# Dark mode\n\nFollow the system.\n")
    try save(frontMatter + "# Dark mode too\n\nFollow the system.\n")
    #expect(try names() == ["First", "Dark mode too"])
    #expect(try scratch.task(2).description == "Follow the system.")
    #expect(try scratch.task(2).status == .spec)
    #expect(try scratch.git("status", "--porcelain") == "")
  }

  @Test func aCopyIsStillOneTask() throws {
    let copy = try scratch.read("tasks/T-1.md").replacing("# First", with: "# Second")
    try save(copy)
    try save(copy + "\nMore.\n")
    #expect(try names() == ["First", "Second"])
    #expect(try [scratch.task(1).description, scratch.task(2).description] == ["", "More."])
  }

  @Test func aFileThatWasReloadedBeforeTheRenameIsStillOneTask() throws {
    try save("# Dark mode\n")
    try save(scratch.read("tasks/T-2.md") + "\nMore.\n")
    #expect(try names() == ["First", "Dark mode"])
    #expect(try scratch.task(2).description == "More.")
  }

  @Test(arguments: ["", "\nSteps: TBD\n"])
  func anotherNameUnderThatPathIsANewTask(description: String) throws {
    try save("# Dark mode\n" + description)
    try save("# Call the bank\n" + description)
    #expect(try names() == ["First", "Dark mode", "Call the bank"])
  }

  @Test func aNoteWhoseNumberWasGuessedRightIsStillOneTask() throws {
    for text in ["# Second\n\nOne\n", "# Second\n\nOne two\n"] { try save(text, as: "T-2") }
    #expect(try scratch.task(2).description == "One two")
  }

  @Test(arguments: ["", "---\ntype: bug\n---\n"])
  func aLateSaveOverAnotherTaskIsLeftOutAndExplained(frontMatter: String) throws {
    try save(frontMatter + "# Second\n", as: "T-3")
    try scratch.add("Third")
    try scratch.write(frontMatter + "# Second\n\nMore\n", to: "tasks/T-3.md")
    let skipped = try scratch.service.commitHandEdits().result.get().skipped
    #expect(
      skipped.map(\.cause) == [
        "This text belongs to T-2, whose file used to have this name. Saving it here overwrote T-3."
      ])
  }

  private func save(_ text: String, as name: String = "T-50") throws {
    try scratch.write(text, to: "tasks/\(name).md")
    _ = try scratch.service.commitHandEdits().result.get()
  }

  private func names() throws -> [String] {
    try scratch.service.tasks(matching: TaskQuery()).result.get().tasks.map(\.name)
  }
}
