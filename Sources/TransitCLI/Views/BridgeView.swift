import TransitAPI
import TransitBase
import TransitBridge
import TransitJSON
import TransitModel
import TransitTerminal
import TransitViews

/// What `bridge sync` and `bridge publish` print.
struct BridgeView {
  private let session: Session

  init(_ session: Session) { self.session = session }

  func lines(for report: BridgeReport) -> [Line] {
    let received = SyncViews(session).lines(for: report.received).shortened(to: SyncViews.longestList)
    let losses = report.losses.map { $0.task.handleLabel + " \($0.loss.excerpt(200))" }
    let sent = report.sent.flatMap { report.isDryRun ? linesInFull(for: $0) : [line(for: $0)] }
    return [Line].section(report.isDryRun ? "Would receive" : "Received", received)
      + .section("Changed on both sides", losses) + .section(report.isDryRun ? "Would send" : "Sent", sent)
      + (report.refusal == nil ? [Line(summary(of: report))] : [])
  }

  private func summary(of report: BridgeReport) -> String {
    let name = report.bridge.name
    let counts = [
      (Set(report.received.map(\.after.uuid)).count, "in"), (Set(report.sent.map(\.task.uuid)).count, "out"),
    ]
    let parts =
      counts.filter { $0.0 > 0 }.map { "\($0.counting("task")) \($1)" }
      + (report.failureCount > 0 ? ["\(report.failureCount.counting("change")) held up"] : [])
    if parts.isEmpty { return "Up to date with \(name)." }
    let list = parts.joined(separator: ", ")
    return report.isDryRun
      ? "A dry run with \(name): \(list). Nothing was changed." : "Synced with \(name): \(list)."
  }

  private func line(for sending: BridgeReport.Sending) -> Line {
    let what =
      sending.isNewIssue ? "new issue" : sending.changes.map(\.field).uniqued().joined(separator: ", ")
    return sending.task.handleLabel + ": \(what)  " + Line(sending.url ?? "", .dim)
  }

  /// Every word that would become public.
  private func linesInFull(for sending: BridgeReport.Sending) -> [Line] {
    let rows = sending.changes.map {
      ($0.field, [Line](text: $0.text.isEmpty ? "(none)" : $0.text, width: nil))
    }
    return [sending.task.handleLabel + " to \(sending.url ?? "a new issue")"]
      + Table.fields(rows).prefixed(by: "  ")
  }
}

extension JSON {
  init(_ bridge: Bridge) {
    self = [
      "name": .string(bridge.name), "kind": .string(bridge.kind.rawValue), "api": .string(bridge.apiURL),
      "repository": .string(bridge.repository), "project": .string(bridge.project),
    ]
  }

  init(_ report: BridgeReport) {
    self = [
      "bridge": .string(report.bridge.name), "dryRun": .bool(report.isDryRun),
      "received": JSON(changes: report.received), "sent": .array(report.sent.map { JSON($0) }),
      "losses": .array(report.losses.map { JSON(named: $0.task).adding(["loss": .string($0.loss)]) }),
      "heldUp": .integer(report.failureCount),
    ]
  }

  private init(_ sending: BridgeReport.Sending) {
    let changes: [JSON] = sending.changes.map { ["field": .string($0.field), "text": .string($0.text)] }
    self = JSON(named: sending.task).adding([
      "url": JSON(sending.url), "isNewIssue": .bool(sending.isNewIssue), "changes": .array(changes),
    ])
  }
}
