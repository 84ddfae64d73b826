#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension Folder {
  /// Runs `body` holding the lock called `name`, waiting for other holders first.
  ///
  /// The kernel drops the lock when its holder dies, so the file's existence means nothing.
  package func withLock<Value>(_ name: String, _ body: () throws -> Value) throws -> Value {
    let file = try openFile(name, O_RDWR | O_CREAT, to: "lock")
    try systemCall("lock \(Path.join(path, name))") { flock(file.raw, LOCK_EX) }
    return try withExtendedLifetime(file, body)
  }
}
