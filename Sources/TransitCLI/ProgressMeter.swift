import TransitSystem
import TransitTerminal

/// A bar on a terminal's standard error, which appears only once the work has taken a while.
final class ProgressMeter {

  private var nextDrawing = Clock.uptime + 400
  private var isShown = false

  func show(_ activity: String, done: Int, total: Int) {
    guard Clock.uptime >= nextDrawing, StandardStream.error.isTerminal, ThisProcess.variable("TERM") != "dumb"
    else { return }
    nextDrawing = Clock.uptime + 50
    isShown = true
    let line = Line(activity + " ") + Chart.gauge(done, of: total) + " \(done) of \(total)"
    draw(
      line.truncated(to: (StandardStream.error.terminalSize?.columns ?? 80) - 1).rendered(
        ColorSupport(of: .error)))
  }

  func erase() {
    if isShown { draw("") }
    isShown = false
  }

  /// A bar that cannot be drawn is no reason to stop the work.
  private func draw(_ text: String) {
    _ = Result { try StandardStream.error.write(Array("\r\(text)\u{1B}[K".utf8)) }
  }
}
