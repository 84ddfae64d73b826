import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The machine's clocks and its ideas of local time.
package enum Clock {
  package static var millisecondsSince1970: Int { milliseconds(CLOCK_REALTIME) }

  /// Milliseconds from an arbitrary start, never set back.
  package static var uptime: Int { milliseconds(CLOCK_MONOTONIC) }

  /// The locale's first day of the week: 0 is Sunday.
  package static var firstWeekday: Int { Int(transit_first_weekday()) }

  /// How many seconds local time is ahead of UTC at an instant.
  package static func localOffset(atSecond second: Int) -> Int {
    var instant = time_t(second)
    var fields = tm()
    return localtime_r(&instant, &fields) == nil ? 0 : fields.tm_gmtoff
  }

  package static func sleep(milliseconds: Int) {
    usleep(UInt32(clamping: milliseconds * 1000))
  }

  private static func milliseconds(_ clock: clockid_t) -> Int {
    var time = timespec()
    clock_gettime(clock, &time)
    return time.tv_sec * 1000 + time.tv_nsec / 1_000_000
  }
}
