import TransitModel
import TransitTracker

extension Surroundings {
  /// `2026-12-03 16:00`, in local time.
  func localTime(_ instant: Timestamp) -> String { "\(zone.day(of: instant)) \(zone.time(of: instant))" }

  /// How long ago, in its largest unit: `5m`, `3h`, `2d`.
  func age(of instant: Timestamp) -> String {
    let units = [("y", 365 * 86_400), ("mo", 30 * 86_400), ("d", 86_400), ("h", 3600), ("m", 60)]
    let seconds = now.seconds - instant.seconds
    return units.first { seconds >= $0.1 }.map { "\(seconds / $0.1)\($0.0)" } ?? "now"
  }

  /// `2026-12-03 16:00 (2d ago)`
  func timeAndAge(_ instant: Timestamp) -> String {
    let age = age(of: instant)
    return localTime(instant) + (age == "now" ? "" : " (\(age) ago)")
  }
}
