import TransitHistory
import TransitTerminal

/// A task's history, for `show --history` and for the live board.
package struct HistorySheet {
  private let history: TaskHistory
  private let times: TimeLabels

  package init(_ history: TaskHistory, times: TimeLabels) {
    self.history = history
    self.times = times
  }

  package func lines(width: Int?) -> [Line] {
    let inner = width.map { $0 - 2 }
    let spans = history.timeline.spans(until: times.now).map {
      (label: $0.label, value: $1.seconds, figure: $1.description)
    }
    let commits: [[Line]] = history.mentions.map {
      [
        Line($0.commit.shortID, .dim), Line(times.time($0.commit.time), .dim), Line($0.commit.author),
        Line($0.subject),
      ]
    }
    let changes = LogView(times: times, width: inner).lines(for: history.log.entries, namingTasks: false)
    let sections: [[Line]] = [
      history.timeline.abandonedFrom.map { [Line("Abandoned from: ", .bold) + $0.label] } ?? [],
      .section("Time in each status", Chart.bars(spans, Style(.blue), width: 16)),
      .section("Commits that mention it", Table.lines(commits, width: inner)),
      .section("Changes", changes.isEmpty ? [Line("No change has been committed here.", .dim)] : changes),
      history.log.isCut ? [Line](text: Log.cutNote.shellText, Style(.yellow), width: width) : [],
    ]
    return sections.spaced
  }
}
