import Testing
import TransitBase
import TransitFormat
import TransitModel

@Suite struct WrongClockTests {
  private let now = time("2026-12-01T09:00:00Z")

  private func later(hours: Int) -> Timestamp { Timestamp(seconds: now.seconds + hours * 3600) }

  private func lease(by clock: Timestamp) -> Claim {
    Claim(
      leasing: task(1, .spec, at: "2026-11-01").summary, to: "one", for: Claim.standardLength,
      from: Claim.Viewpoint(checkout: "a", now: clock), after: nil)
  }

  private func holds(_ claim: Claim, at time: Timestamp, firstSeen: Timestamp? = nil) -> Bool {
    let sighting = claim.sighting(from: Claim.Viewpoint(checkout: "b", now: firstSeen ?? time))
    let here = Claim.Viewpoint(
      checkout: "b", now: time, sightings: [claim.task: sighting].compactMapValues { $0 })
    return claim.inForce(on: task(1, .spec, at: "2026-11-01").summary, from: here) != nil
  }

  @Test func aChangeComesAfterTheOneThatItSawAndIsCompletedByItsOwnClock() {
    let started = DatedStatus(entering: .inProgress, at: later(hours: 9000))
    let byHand = DatedStatus(status: .done, changed: started.changed, completed: nil)
    for done in [started.moved(to: .done, at: now), byHand.settled(after: started, at: now)] {
      #expect(done.changed > started.changed && done.completed == now)
    }
  }

  @Test func aHandEditThatWinsAMergeIsNotOlderThanWhatItBeat() throws {
    let base = try read(cleanFile)
    let moved = try base.changing { $0.datedStatus = DatedStatus(entering: .spec, at: time("2036-01-01")) }
    let merged = try TaskFile.merge(base: base, MergeSide(moved), MergeSide(read(variant(["done": "idea"]))))
      .file.task
    #expect(merged.status == .idea && merged.datedStatus.changed == time("2036-01-01"))
  }

  @Test func aReplyStaysBelowTheCommentThatItAnswers() throws {
    func comment(_ day: String, _ text: String) -> String { "\n**Sam** · \(day)T09:00:00Z\n> \(text)\n" }
    let base = cleanFile + comment("2036-01-01", "Question")
    let sides = try [
      comment("2026-12-06", "Reply") + comment("2026-12-04", "Thanks"), comment("2026-12-05", "Aside"),
    ].map {
      MergeSide(try read(base + $0))
    }
    let merged = try TaskFile.merge(base: read(base), sides[0], sides[1]).file.task
    #expect(merged.comments.dropFirst().map(\.text) == ["Question", "Aside", "Reply", "Thanks"])
  }

  @Test func aLeaseFromAFastClockLastsItsLengthFromWhenItIsSeen() {
    let claim = lease(by: later(hours: 24))
    #expect(
      [0, 1, 3, 25].map { holds(claim, at: later(hours: $0), firstSeen: now) } == [true, true, false, false])
  }

  @Test func aLeaseThatIsYearsAheadHoldsNothingUnlessThisClockIsTheWrongOne() {
    #expect(!holds(lease(by: later(hours: 90_000)), at: now))
    #expect(holds(lease(by: now), at: time("2000-01-01")))
  }

  @Test func aLeaseThatAFastClockReleasedHoldsNothing() {
    var claim = lease(by: later(hours: 24))
    claim.release(inForce: claim, at: later(hours: 25))
    #expect(!holds(claim, at: now))
  }

  @Test func aRecordFromAFastClockHoldsOnlyACopyThatHasNotMovedOn() {
    var record = lease(by: later(hours: 24))
    record.state = .record(.readyForReview, since: later(hours: 25))
    let sentBack = task(1, .readyForImplementation, at: "2026-12-01T08:00:00Z").summary
    #expect(holds(record, at: now))
    #expect(record.inForce(on: sentBack, from: Claim.Viewpoint(checkout: "b", now: now)) == nil)
  }
}
