import TransitModel
import TransitTerminal

/// A task drawn as a box: project and number in the top edge, the name inside, the type in the bottom edge.
struct Card {
  private struct Edges {
    let top: (left: String, right: String)
    let bottom: (left: String, right: String)
    let across: Character
    let down: String

    static let light = Edges(top: ("╭", "╮"), bottom: ("╰", "╯"), across: "─", down: "│")
    static let heavy = Edges(top: ("┏", "┓"), bottom: ("┗", "┛"), across: "━", down: "┃")
  }

  let task: Task
  let project: Project
  let width: Int

  var lines: [Line] {
    let side = Line(edges.down, border)
    let margin = Line(repeating: " ", margin)
    let body = (nameLines + statusLines).map { side + margin + $0.padded(to: textWidth) + margin + side }
    return [edge(edges.top, left: Line(project.name, border), right: task.numberLabel)] + body
      + [edge(edges.bottom, left: badge, right: task.number == nil ? Line(task.handle, .dim) : "")]
  }

  private var edges: Edges { task.status.isHandoff ? .heavy : .light }

  private var border: Style { Style(.exact(project.color), isDim: task.status == .abandoned) }

  /// Narrow cards give up their padding for the name's sake.
  private var margin: Int { width >= 20 ? 1 : 0 }

  private var textWidth: Int { width - 2 - 2 * margin }

  private var nameLines: [Line] {
    let limit = width >= 30 ? 3 : 4
    let wrapped = task.name.printable.wrapped(to: textWidth)
    let last = Line(wrapped.dropFirst(limit - 1).joined(separator: " "), task.nameStyle).truncated(
      to: textWidth)
    return wrapped.prefix(limit - 1).map { Line($0, task.nameStyle) } + (wrapped.count >= limit ? [last] : [])
  }

  private var statusLines: [Line] {
    guard task.status.isHandoff else { return [] }
    let wordings =
      task.status == .readyForReview
      ? ["ready for review", "to review"] : ["ready for implementation", "ready to build", "to build"]
    let text = wordings.map { "▶ " + $0 }.first { $0.cells <= textWidth } ?? "▶"
    return [Line(text, task.status.style)]
  }

  private var badge: Line {
    let isCramped = task.type == .documentation && width < 20
    return Line(isCramped ? "doc" : task.type.rawValue, task.status == .abandoned ? .dim : task.type.style)
  }

  /// The label on the right is never cut.
  private func edge(_ corners: (left: String, right: String), left: Line, right: Line) -> Line {
    let pad = Line(repeating: " ", margin)
    let rightLabel = right.cells == 0 ? right : pad + right + pad
    let leftLabel =
      pad + left.truncated(to: width - 2 - 2 * margin - rightLabel.cells - (right.cells == 0 ? 0 : 1)) + pad
    let rule = Line(repeating: edges.across, width - 2 - leftLabel.cells - rightLabel.cells, border)
    return Line(corners.left, border) + leftLabel + rule + rightLabel + Line(corners.right, border)
  }
}
