import TransitBase
import TransitModel
import TransitTerminal

/// Asks a person for the parts of a new project that they left out.
struct ProjectQuestions {
  let console: Console
  let projects: ProjectCatalog

  func complete(_ fields: inout ProjectEdit) throws {
    fields.name = try fields.name.map(checkedName) ?? ask("Name:", checkedName)
    fields.description =
      try fields.description ?? ask("Description:") { try Valid.required($0, called: "description") }
    fields.color = try fields.color ?? askColor()
  }

  private func checkedName(_ text: String) throws -> String {
    try projects.requireUnused(name: text)
    return try Valid.name(text, of: "project")
  }

  private func askColor() throws -> Color {
    let swatches = Color.palette.map { (Line("●", Style(.exact($0.color))) + " \($0.name)").padded(to: 9) }
    console.tell([swatches.prefix(6), swatches.dropFirst(6)].map { Array($0).joined(by: " ") })
    let unused = projects.unusedColor
    let name = Color.palette.first { $0.color == unused }?.name ?? unused.description
    return try ask("Colour, or #RRGGBB [\(name)]:") { $0.isEmpty ? unused : try Color(spelled: $0) }
  }

  /// Asks until the answer is one that `read` accepts.
  private func ask<Value>(_ question: String, _ read: (String) throws -> Value) throws -> Value {
    while let answer = try console.ask(question) {
      do {
        return try read(answer)
      } catch let refusal as TransitError {
        console.report(refusal)
      }
    }
    throw TransitError(
      .invalidInput, "The input ended, so no project was created.", remedy: ProjectCatalog.creationAdvice)
  }
}
