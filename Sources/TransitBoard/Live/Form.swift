import TransitModel
import TransitTerminal

/// Labelled fields, and what saving them asks for.
struct Form {
  struct Field {
    let label: String
    var text = TextField()
    /// Empty for a text field.
    var choices: [Line] = []
    var choice = 0
  }

  let title: String
  var fields: [Field]
  var focus = 0
  /// The task as it was when the form opened, for one that edits it.
  var original: Task?
  var isTouched = false
  let action: (Form) throws -> Request

  /// What its text fields hold, for when it can be shown no more.
  var typedLines: [String] {
    fields.filter { !$0.text.text.isBlank }.flatMap { "\($0.label): \($0.text.text)".lines }
  }

  func text(_ label: String) -> String { fields.first { $0.label == label }?.text.text ?? "" }

  func choice(_ label: String) -> Int { fields.first { $0.label == label }?.choice ?? 0 }

  /// Returns whether the user asked to save.
  mutating func handle(_ event: InputEvent) -> Bool {
    let count = fields[focus].choices.count
    if event == .up || event == .down, fields[focus].text.changeLine(up: event == .up) { return false }
    switch event {
    case .control("s"): return true
    case .enter where !fields[focus].text.isMultiline: return true
    case .tab, .down: focus = (focus + 1) % fields.count
    case .backTab, .up: focus = (focus + fields.count - 1) % fields.count
    case _ where count == 0:
      let old = fields[focus].text.text
      fields[focus].text.handle(event)
      isTouched = isTouched || fields[focus].text.text != old
    case .right, .character("l"), .character(" "): fields[focus].choice = (fields[focus].choice + 1) % count
    case .left, .character("h"): fields[focus].choice = (fields[focus].choice + count - 1) % count
    default: break
    }
    return false
  }

  var hints: [(String, String)] {
    let field = fields[focus]
    let own: [(String, String)] = field.choices.isEmpty ? [] : [("←→", "choose")]
    return own + [
      (field.text.isMultiline ? "ctrl-s" : "enter", "save"), ("tab", "next field"), ("esc", "cancel"),
    ]
  }

  /// The lines, and the last one that the focused field takes.
  func lines(width: Int) -> (lines: [Line], focusRow: Int) {
    var lines = [Line]()
    var focusRow = 0
    for (index, field) in fields.enumerated() {
      let hasFocus = index == focus
      if index > 0 { lines.append("") }
      lines.append(Line((hasFocus ? "▶ " : "  ") + field.label, hasFocus ? .bold : .dim))
      let body =
        field.choices.isEmpty
        ? field.text.lines(width: width - 4, height: 6, hasFocus: hasFocus)
        : Self.choices(of: field, width: width - 4)
      lines += body.prefixed(by: Line("  │ ", hasFocus ? .plain : .dim))
      if hasFocus { focusRow = lines.count - 1 }
    }
    return (lines, focusRow)
  }

  private static func choices(of field: Field, width: Int) -> [Line] {
    field.choices.enumerated().reduce(into: [Line("")]) { lines, item in
      let cell: Line =
        item.offset == field.choice
        ? Line("[", .bold) + item.element + Line("]", .bold) : " " + item.element + " "
      if lines[lines.count - 1].cells + cell.cells > width, item.offset > 0 { lines.append("") }
      lines[lines.count - 1] += cell
    }
  }
}
