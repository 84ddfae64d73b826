import TransitBase
import TransitStore

/// Times as people read them.
package struct TimeLabels: Sendable {
  package let now: Timestamp
  private let zone: TimeZone

  package init(now: Timestamp, zone: TimeZone) {
    self.now = now
    self.zone = zone
  }

  package var today: Day { zone.day(of: now) }

  /// How long ago, in its largest unit: `5m`, `3h`, `2d`.
  package func age(of instant: Timestamp) -> String {
    let units = [("y", 365 * 86_400), ("mo", 30 * 86_400), ("d", 86_400), ("h", 3600), ("m", 60)]
    let seconds = now.seconds - instant.seconds
    return units.first { seconds >= $0.1 }.map { "\(seconds / $0.1)\($0.0)" } ?? "now"
  }

  /// `2026-12-03 16:00`, in local time.
  package func time(_ instant: Timestamp) -> String { zone.dayAndTime(of: instant) }

  /// `2026-12-03 16:00 (2d ago)`, in local time.
  package func timeAndAge(_ instant: Timestamp) -> String {
    let age = age(of: instant)
    return time(instant) + (age == "now" ? "" : " (\(age) ago)")
  }
}

extension Environment {
  package var times: TimeLabels { TimeLabels(now: now, zone: zone) }
}
