import TransitBase

/// An `http` or `https` address without a user's name or a password.
struct WebAddress: Equatable, Sendable, CustomStringConvertible {
  let scheme: String
  /// The host, and any port but the usual one.
  let authority: String
  /// Without a slash at its end.
  var path: String
  var query: String?

  init?(_ text: String) {
    guard Self.isPlain(text), let separator = text.firstRange(of: "://") else { return nil }
    scheme = String(text[..<separator.lowerBound]).folded
    let rest = String(text[separator.upperBound...].prefix { $0 != "#" })
    let place = rest.cut(at: "?")?.before ?? rest
    let host = String(place.prefix { $0 != "/" }).folded
    let isHost = host.utf8.allSatisfy { $0.isLetter || $0.isDigit || "._-:[]".utf8.contains($0) }
    guard let usualPort = ["http": ":80", "https": ":443"][scheme], !host.isEmpty, isHost else { return nil }
    authority = host.hasSuffix(usualPort) ? String(host.dropLast(usualPort.count)) : host
    path = place.split(separator: "/").dropFirst().map { "/" + $0 }.joined()
    query = rest.cut(at: "?")?.after
  }

  /// An address that is to be stored, and so may hold no secret.
  init(typed text: String) throws {
    let bare = RepositoryURL.withoutCredentials(text.withoutSpaceAround)
    guard let address = WebAddress(bare), address.query == nil else {
      throw TransitError(
        .invalidInput, "\(String(bare.prefix { $0 != "?" }).quoted) is not a plain web address.",
        remedy: "Give one that starts with https://, and has no spaces and no question mark.")
    }
    guard bare == text.withoutSpaceAround else {
      throw TransitError(
        .invalidInput, "The address has a user's name or a password in it, and those are never stored.",
        remedy: "Give \(bare), and put the token in a variable or in git's credential helper.")
    }
    self = address
  }

  /// Whether a text can stand in an address as it is.
  static func isPlain(_ text: String) -> Bool { text.utf8.allSatisfy { (0x21...0x7E).contains($0) } }

  var origin: String { "\(scheme)://\(authority)" }

  var description: String { origin + path + (query.map { "?" + $0 } ?? "") }

  var isLoopback: Bool {
    ["localhost", "127.0.0.1", "[::1]"].contains { authority == $0 || authority.hasPrefix($0 + ":") }
  }

  func appending(_ steps: String, query: String? = nil) -> WebAddress {
    var address = self
    address.path += "/" + steps
    address.query = query
    return address
  }

  /// Where a `Location` leads from here.
  func resolving(_ location: String) -> WebAddress? {
    WebAddress(location.hasPrefix("/") && !location.hasPrefix("//") ? origin + location : location)
  }
}
