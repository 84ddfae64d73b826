import TransitBase
import TransitModel
import TransitTerminal

// How the model's values look, wherever a terminal shows them. Colour is never the only signal.

extension Status {
  package var style: Style {
    switch self {
    case .idea: .plain
    case .planning: Style(.cyan)
    case .spec: Style(.blue)
    case .inProgress: Style(.yellow)
    case .readyForImplementation, .readyForReview: Style(.magenta, isBold: true)
    case .done: Style(.green)
    case .abandoned: .dim
    }
  }

  package var label: Line { Line(rawValue, style) }
}

extension TaskType {
  package var style: Style {
    switch self {
    case .bug: Style(.red)
    case .feature: Style(.green)
    case .chore: .dim
    case .research: Style(.cyan)
    case .documentation: Style(.blue)
    }
  }

  package var label: Line { Line(rawValue, style) }
}

extension Project {
  package var style: Style { Style(.exact(color)) }

  package var label: Line { Line(name, style) }

  package var swatch: Line { Line("●", style) }
}

extension TaskSummary {
  /// `T-42`, or a dimmed `T-•`.
  package var numberLabel: Line {
    number.map { Line($0.description, .bold) } ?? Line(TaskNumber.placeholder, .dim)
  }

  /// The number, and for a provisional task what to type instead.
  package var handleLabel: Line { number == nil ? numberLabel + Line(" " + handle, .bold) : numberLabel }

  package var nameStyle: Style { status == .abandoned ? Style(isDim: true, isStruck: true) : .plain }
}

extension Claim {

  package var style: Style { recordedStatus?.style ?? Style(.cyan, isBold: true) }

  package var label: Line { Line("⚑ " + summary, style) }
}

extension Priority {
  package var label: Line {
    Line(rawValue, self == .high ? Style(.red, isBold: true) : self == .low ? .dim : .plain)
  }
}

extension TaskSummary {
  /// A short label for each part of its plan, the most pressing first.
  package func planLabels(today: Day, dependencies: Dependencies) -> [Line] {
    guard hasPlanOrClaim else { return [] }
    let blockers = dependencies.openBlockers(of: self).map(\.handle)
    let labels: [Line?] = [

      blockers.isEmpty ? nil : Line("after " + blockers.joined(separator: ","), Style(.yellow)),
      plan.priority.map { Line("!", .dim) + $0.label }, status.isTerminal ? nil : deadline(today: today),
      plan.assignee.map { Line($0.hasPrefix("@") ? $0 : "@" + $0, Style(.cyan)) },
    ]
    return labels.compactMap { $0 } + plan.labels.map { Line("#" + $0, .dim) }
      + (plan.milestone.map { [Line("◆ " + $0, .dim)] } ?? [])
  }

  package func deadline(today: Day) -> Line? {
    plan.due.map {
      Line(
        $0.asDeadline(today: today),
        $0 < today ? Style(.red) : $0 <= today.adding(1) ? Style(.yellow) : .plain)
    }
  }
}
