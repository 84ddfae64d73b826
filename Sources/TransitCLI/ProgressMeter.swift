import Synchronization
import TransitSystem
import TransitTerminal

/// A bar on a terminal's standard error, which appears only once the work has taken a while.
final class ProgressMeter: Sendable {
  private let nextDrawing = Atomic(Clock.uptime + 400)
  private let isShown = Atomic(false)

  func show(_ activity: String, done: Int, total: Int) {
    guard Clock.uptime >= nextDrawing.load(ordering: .relaxed), StandardStream.error.isTerminal,
      ThisProcess.variable("TERM") != "dumb"
    else { return }
    nextDrawing.store(Clock.uptime + 50, ordering: .relaxed)
    isShown.store(true, ordering: .relaxed)
    let line = Line(activity + " ") + Chart.gauge(done, of: total) + " \(done) of \(total)"
    draw(
      line.truncated(to: (StandardStream.error.terminalSize?.columns ?? 80) - 1).rendered(
        ColorSupport(of: .error)))
  }

  func erase() {
    if isShown.exchange(false, ordering: .relaxed) { draw("") }
  }

  /// A bar that cannot be drawn is no reason to stop the work.
  private func draw(_ text: String) {
    _ = Result { try StandardStream.error.write(Array("\r\(text)\u{1B}[K".utf8)) }
  }
}
