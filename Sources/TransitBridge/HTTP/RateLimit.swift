import TransitBase

/// A host's request to come back later.
struct RateLimit {
  /// A run waits this long at most. After a longer limit it stops, and the next one goes on.
  static let longestWaitSeconds = 120
  /// How many refusals in a row are waited out.
  static let mostWaits = 3
  private static let unstatedWaitSeconds = 60

  let waitSeconds: Int

  /// Nil for any other answer.
  ///
  /// - Parameter earlierCount: How many came just before it.
  init?(in response: Response, at now: Timestamp, earlierCount: Int) {
    guard [403, 429, 503].contains(response.status) else { return nil }
    let stated =
      response.number(in: "retry-after") ?? response.time(in: "retry-after").map { $0.seconds - now.seconds }
    if let stated {
      waitSeconds = max(1, stated)
    } else if response["x-ratelimit-remaining"] == "0", let reset = response.number(in: "x-ratelimit-reset") {
      waitSeconds = max(0, reset - now.seconds) + 1
    } else if response.status == 429 || response.complaint.folded.contains("rate limit") {
      waitSeconds = Self.unstatedWaitSeconds << earlierCount
    } else {
      return nil
    }
  }
}
