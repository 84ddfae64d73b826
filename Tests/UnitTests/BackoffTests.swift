import Testing
import TransitSystem

@Suite struct BackoffTests {
  @Test func theTriesOwedAreAllowedEvenWhenTheTimeIsUp() {
    var backoff = Backoff(forMilliseconds: 0, atLeast: 3)
    #expect([backoff.wait(), backoff.wait(), backoff.wait()] == [true, true, false])
  }
}
