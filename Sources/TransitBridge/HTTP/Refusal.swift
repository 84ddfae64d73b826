/// A host's no to one request. Other requests may still succeed.
struct Refusal: Error {
  let status: Int
  /// In the host's words, which may be none.
  let complaint: String
  /// Where a redirect leads.
  let location: String?

  var isRedirect: Bool { (300..<400).contains(status) }

  var isMissing: Bool { status == 404 || status == 410 }

  /// For an issue: it was deleted or moved.
  var isGone: Bool { isMissing || isRedirect }

  /// The host, or a proxy before it, failed. What was asked may have been done all the same.
  var isFault: Bool { status >= 500 }

  var summary: String { "HTTP \(status)" + (complaint.isEmpty ? "" : ", " + complaint) }
}

/// A write met a rate limit, which has been waited out. The issue must be read again before it is written.
struct WriteDelayed: Error {}
