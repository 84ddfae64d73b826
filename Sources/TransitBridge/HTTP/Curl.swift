import TransitBase
import TransitGit
import TransitJSON
import TransitSystem

/// Makes one HTTP request with `curl`, which then costs no other command any time. It follows no redirect.
struct Curl {
  /// No answer came.
  struct Failure: Error {
    let reason: String
    /// False only where the request cannot have left.
    let mayHaveArrived: Bool
  }

  /// curl's exit codes for a bad address, no proxy, no host, no connection, and no secure one.
  private static let failuresBeforeSending: Set<Int32> = [3, 5, 6, 7, 35, 60, 77]
  /// How many times `patience` a read may take in all, since a page can be large.
  private static let readFactor = 20

  let headers: [String]
  /// How long a host may be silent, and a write may take in all, in milliseconds.
  let patience: Int
  let programs: Programs

  func request(_ method: String, _ address: WebAddress, body: JSON?) throws -> Response {
    try withTemporaryFolder { folder in
      var options = options(for: method, address)
      options.append(("dump-header", Path.join(folder.path, "headers")))
      if let body {
        // curl refuses a long line in its options.
        try folder.write(body.encoded(), to: "body")
        options.append(("data-binary", "@" + Path.join(folder.path, "body")))
        options.append(("header", "Content-Type: application/json"))
      }
      let start = Clock.uptime
      let output = try run(options)
      return Response(headerText: String(utf8: try folder.read("headers")), body: output, askedAt: start)
    }
  }

  private func options(for method: String, _ address: WebAddress) -> [(name: String, value: String)] {
    let seconds = (patience + 999) / 1000
    var options = [
      ("url", address.description), ("request", method), ("connect-timeout", String(seconds)),
      ("speed-limit", "1"),
      ("speed-time", String(seconds)), ("max-filesize", String(Limits.hostReplyBytes)),
      ("user-agent", "transit/" + Product.version), ("header", "Expect:"),
    ]
    options.append(("max-time", String(seconds * (method == "GET" ? Self.readFactor : 1))))
    if address.isLoopback { options.append(("noproxy", "*")) }
    return options + headers.map { ("header", $0) }
  }

  /// The options go in on standard input, where no other user can read the token. `-q` leaves out `.curlrc`.
  private func run(_ options: [(name: String, value: String)]) throws -> [UInt8] {
    let input = options.map { name, value in
      "\(name) = \"\(value.replacing("\\", with: "\\\\").replacing("\"", with: "\\\""))\"\n"
    }
    let command = Subprocess(
      ["curl", "-q", "--silent", "--show-error", "--globoff", "--config", "-"],
      environment: programs.variables)
    guard let result = try unlessMissing({ try command.run(input: Array(input.joined().utf8)) }) else {
      throw TransitError(
        .systemFailed, "The bridge needs the program curl, which is not on the PATH.",
        remedy: "Install it with your system's package manager.")
    }
    guard result.status == 0 else {
      let complaint = String(utf8: result.errors).lines[0]
      throw Failure(
        reason: complaint.cut(at: ")")?.after.trimmed ?? "curl ended with status \(result.status)",
        mayHaveArrived: !Self.failuresBeforeSending.contains(result.status))
    }
    return result.output
  }
}
