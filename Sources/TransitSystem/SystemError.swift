#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A failed system call, with what was being done.
package struct SystemError: Error, CustomStringConvertible {
  package enum Kind: Sendable {
    case missing, denied, full, closedPipe, symbolicLink, notRegular, tooLarge, other
  }

  package let kind: Kind
  package let action: String
  package let reason: String

  init(_ kind: Kind, _ action: String, reason: String) {
    self.kind = kind
    self.action = action
    self.reason = reason
  }

  init(code: Int32, _ action: String) {
    switch code {
    case ENOENT: self.init(.missing, action, reason: "it does not exist")
    case ELOOP: self.init(.symbolicLink, action, reason: "it is a symbolic link")
    case EACCES, EPERM, EROFS: self.init(.denied, action, reason: String(cString: strerror(code)))
    case ENOSPC, EDQUOT: self.init(.full, action, reason: String(cString: strerror(code)))
    case EPIPE: self.init(.closedPipe, action, reason: "its reader has gone")
    default: self.init(.other, action, reason: String(cString: strerror(code)))
    }
  }

  package var description: String { "Cannot \(action): \(reason)." }
}

/// Makes a system call, again if a signal interrupts it, and turns -1 into an error.
@discardableResult
func systemCall<Result: FixedWidthInteger>(
  _ action: @autoclosure () -> String, _ call: () -> Result
) throws(SystemError) -> Result {
  while true {
    let result = call()
    if result != -1 { return result }
    let code = errno
    if code != EINTR { throw SystemError(code: code, action()) }
  }
}

/// The result of `body`, or nil if the file that it needs does not exist.
@discardableResult
package func unlessMissing<Value>(_ body: () throws -> Value) throws -> Value? {
  do {
    return try body()
  } catch let error as SystemError where error.kind == .missing {
    return nil
  }
}
