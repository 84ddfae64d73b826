import TransitBase

/// The one URL at which a push to a remote wins or loses. Git pushes to each of a remote's URLs in turn, and two of them
/// can give different answers.
struct PushAddress {
  /// A remote that has only this URL: the real one where it has no other, or else one that `settings` make.
  let remote: String
  let settings: [(key: String, value: String)]
  /// Whether the real remote has further URLs to push to.
  let hasOthers: Bool

  init(of name: String, in config: GitConfig) {
    let fetchURLs = config.all("remote.\(name).url")
    let pushURLs = config.all("remote.\(name).pushurl")
    let candidates = pushURLs.isEmpty ? fetchURLs : pushURLs
    // The repository that is fetched from is the one that everybody shares.
    let shared = candidates.first { RepositoryURL($0) == fetchURLs.first.map(RepositoryURL.init) }
    hasOthers = candidates.count > 1
    guard let url = shared ?? candidates.first,
      hasOthers || shared == nil || config.isOn("remote.\(name).mirror")
    else {
      remote = name
      settings = []
      return
    }
    remote = name + "-deciding"
    let inherited = ["receivepack", "uploadpack", "proxy", "proxyauthmethod", "vcs"].compactMap { key in
      config["remote.\(name).\(key)"].map { (key, $0) }
    }
    let urls = [("url", url)] + (pushURLs.isEmpty ? [] : [("pushurl", url)])
    settings = (urls + inherited).map { [remote] key, value in ("remote.\(remote).\(key)", value) }
  }
}
