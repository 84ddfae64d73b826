#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A program that runs with no terminal while this one goes on. What it prints is kept.
package final class BackgroundJob {
  package private(set) var printed: [UInt8] = []
  package private(set) var status: Int32?
  let output: Descriptor
  private let child: pid_t

  package init(_ arguments: [String], input: [UInt8] = []) throws {
    let request = try Descriptor.pipe()
    let answer = try Descriptor.pipe()
    output = answer.reader
    child = try withExtendedLifetime((request, answer)) {
      try Subprocess(arguments, ownSession: true).spawn(
        request.reader.raw, answer.writer.raw, answer.writer.raw)
    }
    try request.writer.write(input, to: "a child's input")
  }

  /// Takes what is ready to be read, and returns whether the program has ended.
  func collect() throws -> Bool {
    guard try readSome(from: output.raw, named: "a child's output", into: &printed, upTo: 65_536) == 0 else {
      return false
    }
    status = try waitForExit(of: child)
    return true
  }
}
