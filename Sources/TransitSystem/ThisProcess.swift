import CSystem

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// The running program's arguments, environment and end.
package enum ThisProcess {
  /// The arguments after the program's name; nil stands for one that is not UTF-8.
  package static var arguments: [String?] {
    var all = [String?]()
    var cursor = transit_arguments()
    while let argument = cursor?.pointee {
      all.append(String(validatingCString: argument))
      cursor = cursor?.successor()
    }
    return Array(all.dropFirst())
  }

  /// An environment variable. An empty one counts as unset.
  package static func variable(_ name: String) -> String? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
  }

  package static var variableNames: [String] {
    sequence(first: transit_environment()) { $0?.successor() }.prefix { $0?.pointee != nil }.compactMap {
      cursor in
      cursor?.pointee.map { String(String(cString: $0).prefix { $0 != "=" }) }
    }
  }

  package static var userName: String? {
    variable("USER") ?? getpwuid(getuid()).map { String(cString: $0.pointee.pw_name) }
  }

  /// The running program's file; failing that, the name to look for on the PATH.
  package static var executable: String {
    var path = [UInt8](repeating: 0, count: Int(PATH_MAX))
    let isKnown = path.withUnsafeMutableBytes {
      transit_executable_path($0.baseAddress?.assumingMemoryBound(to: CChar.self), UInt32($0.count))
    }
    guard isKnown else { return "transit" }
    let name = String(decoding: path.prefix { $0 != 0 }, as: UTF8.self)
    // Linux adds this once the file has been replaced, as it is in an upgrade.
    let mark = " (deleted)"
    return name.hasSuffix(mark) ? String(name.dropLast(mark.count)) : name
  }

  /// What to run for another process of this very build, even if Transit has been upgraded since this one began.
  package static var sameProgram: String {
    transit_executable_link().map { String(cString: $0) } ?? executable
  }

  /// How many cores are worth keeping busy.
  package static var coreCount: Int { min(max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))), 16) }

  package static func setUp() {
    // A write to a closed pipe becomes an error to handle, instead of a fatal signal.
    signal(SIGPIPE, SIG_IGN)
    transit_keep_freed_memory()
  }

  package static func end(status: Int32) -> Never {
    exit(status)
  }

  /// Copies of the environment's `NAME=value` strings, with `changes` made; nil removes a variable.
  static func environment(changing changes: [String: String?]) -> [UnsafeMutablePointer<CChar>?] {
    var copies = changes.compactMap { name, value in value.map { strdup("\(name)=\($0)") } }
    var cursor = transit_environment()
    while let entry = cursor?.pointee {
      let name = UnsafeRawBufferPointer(start: entry, count: strcspn(entry, "="))
      if changes.index(forKey: String(decoding: name, as: UTF8.self)) == nil { copies.append(strdup(entry)) }
      cursor = cursor?.successor()
    }
    return copies
  }
}
