import TransitBase
import TransitHTTP
import TransitJSON
import TransitViews

extension HTTPResponse {
  private static let policy = """
    default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'
    """

  init(_ status: Status = .ok, json: JSON) {
    self = HTTPResponse(status, type: "application/json", body: json.encoded() + [0x0A]).guarded
  }

  /// With the headers that every response of ours has.
  var guarded: HTTPResponse {
    var response = self
    response.headers += [
      ("Content-Security-Policy", Self.policy), ("X-Content-Type-Options", "nosniff"),
      ("Cross-Origin-Resource-Policy", "same-origin"), ("Referrer-Policy", "no-referrer"),
      ("Cache-Control", "no-store"),
    ]
    return response
  }
}

extension HTTPResponse.Status {
  init(for refusal: TransitError) {
    switch refusal.code {
    case .invalidInput, .invalidUsage, .invalidStatus, .invalidType, .ambiguousTask, .ambiguousProject:
      self = refusal == .requestTooLarge ? .tooLarge : .badRequest
    case .taskNotFound, .projectNotFound, .viewNotFound: self = .notFound
    case .conflict, .duplicateProject, .noProjects, .noRemote, .syncOff, .syncBlocked, .unpublishedCode,
      .alreadyClaimed, .nothingToClaim, .blockerCycle, .parentCycle, .nothingToUndo, .undoConflict:
      self = .conflict
    case .remoteUnreachable, .remoteRefused: self = .badGateway
    case .repositoryBusy, .rateLimited: self = .unavailable
    case .invalidFile, .unsupportedFormat, .noTracker, .editorFailed, .gitFailed, .systemFailed:
      self = .failed
    }
  }
}

extension HTTPAnswer {
  /// For a request that gets no further than the router.
  static func refusal(_ status: HTTPResponse.Status, _ cause: String, remedy: Message) -> HTTPAnswer {
    .now(HTTPResponse(status, json: JSON(TransitError(.invalidUsage, cause, remedy: remedy))))
  }
}
