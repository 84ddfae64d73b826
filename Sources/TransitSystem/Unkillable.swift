import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Runs `body` in a forked child with a session of its own, so that it finishes even if this process
/// or its group is killed. That is how git's lock files are taken without ever being stranded.
///
/// Only the result comes back. No other thread may be at work: the child would inherit its locks.
package func runUnkillably(_ body: () -> (code: UInt8, message: String)) throws -> (
  code: Int32, message: String
) {
  let (reader, child) = try startChild(body)
  let message = try reader.readToEnd(of: "a child's answer")
  return (try waitForExit(of: child), String(decoding: message, as: UTF8.self))
}

private func startChild(_ body: () -> (code: UInt8, message: String)) throws -> (Descriptor, pid_t) {
  let (reader, writer) = try Descriptor.pipe()
  let child = try systemCall("start a child process") { transit_fork() }
  if child != 0 { return (reader, child) }
  setsid()
  let (code, message) = body()
  // If this fails the parent is dead, and nobody is left to tell.
  _ = write(writer.raw, message, message.utf8.count)
  _exit(Int32(code))
}
