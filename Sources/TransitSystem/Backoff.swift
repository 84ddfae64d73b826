/// Growing, jittered pauses between tries, so that racers fall out of step.
package struct Backoff {
  private let deadline: Int
  private var triesOwed: Int
  private var longestPause = 4

  /// - Parameter tries: How many to allow even after the time is up.
  package init(forMilliseconds patience: Int, atLeast tries: Int = 0) {
    deadline = Clock.uptime + patience
    triesOwed = tries
  }

  /// Pauses, or returns false if the time is up.
  package mutating func wait() -> Bool {
    triesOwed -= 1
    let remaining = triesOwed > 0 ? Int.max : deadline - Clock.uptime
    guard remaining > 0 else { return false }
    Clock.sleep(milliseconds: min(remaining, Int.random(in: 1...longestPause)))
    longestPause = min(longestPause * 2, 200)
    return true
  }
}
