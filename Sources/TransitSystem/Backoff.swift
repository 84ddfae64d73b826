/// Growing, jittered pauses between tries, so that racers fall out of step.
package struct Backoff {
  private let deadline: Int
  private var longestPause = 4

  package init(forMilliseconds patience: Int) {
    deadline = Clock.uptime + patience
  }

  /// Pauses, or returns false if the time is up.
  package mutating func wait() -> Bool {
    let remaining = deadline - Clock.uptime
    guard remaining > 0 else { return false }
    Clock.sleep(milliseconds: min(remaining, Int.random(in: 1...longestPause)))
    longestPause = min(longestPause * 2, 200)
    return true
  }
}
