import TransitHistory
import TransitModel
import TransitTerminal

/// Changes as lines: when, who, and what.
package struct LogView {
  private static let longestDifference = 3

  private let times: TimeLabels
  /// Nil in a pipe, where no line is cut.
  private let width: Int?

  package init(times: TimeLabels, width: Int?) {
    self.times = times
    self.width = width
  }

  package func lines(for entries: [LogEntry], namingTasks: Bool) -> [Line] {
    let showsCommit = width ?? .max >= 100
    let rows = entries.flatMap { entry -> [[Line]] in
      let author = Line(entry.commit.author).truncated(to: width == nil ? .max : 16)
      let head: [Line] =
        (showsCommit ? [Line(entry.commit.shortID, .dim)] : []) + [
          Line(times.time(entry.commit.time), .dim), author,
        ]
        + (namingTasks ? [entry.task.handleLabel] : [])
      let name =
        namingTasks && entry.subject != .existence && entry.subject != .field(.name)
        ? "  " + entry.task.name : ""
      return [head + [summary(of: entry) + Line(name, .dim)]]
        + difference(in: entry).map { head.map { _ in "" } + [$0] }
    }
    return Table.lines(rows, width: width)
  }

  private func summary(of entry: LogEntry) -> Line {
    switch entry.subject {
    case .existence:
      return Line(entry.to == nil ? "deleted" : "created", .bold) + ": \(entry.to ?? entry.from ?? "")"
    case .comment(let comment, _):
      let byline =
        comment.author.isEmpty || comment.author == entry.commit.author ? "" : " by \(comment.author)"
      return Line(entry.to == nil ? "comment removed" : "comment" + byline, .bold)
        + ": \(comment.text.excerpt(200))"
    case .field(.description): return Line(entry.key, .bold) + " edited"
    case .field(let field):
      let values = [entry.from, entry.to].map { text -> Line in
        guard let text else { return Line(field == .number ? TaskNumber.placeholder : "none", .dim) }
        return (field == .status ? Status(rawValue: text)?.label : nil) ?? Line(text.excerpt(200))
      }
      return Line(entry.key, .bold) + ": " + values.joined(by: " → ")
    }
  }

  /// The lines that a description lost and gained.
  private func difference(in entry: LogEntry) -> [Line] {
    guard entry.subject == .field(.description) else { return [] }
    let old = entry.from?.lines ?? []
    let new = entry.to?.lines ?? []
    return [("- ", old.without(new), Style(.red)), ("+ ", new.without(old), Style(.green))].flatMap {
      sign, lines, style in
      let shown = lines.filter { !$0.isBlank }
      let more = shown.count - Self.longestDifference
      return shown.prefix(Self.longestDifference).map { Line(sign + $0.excerpt(200), style) }
        + (more > 0 ? [Line(sign + more.counting("more line"), .dim)] : [])
    }
  }
}
