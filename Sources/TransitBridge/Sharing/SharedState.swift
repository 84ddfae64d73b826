import TransitBase
import TransitModel

/// What all clones that run one bridge must know at once, without waiting for a merge. One line holds one fact.
struct SharedState: Equatable {
  struct Holder: Equatable {
    let clone: String
    /// By the host's clock, like every time here.
    let until: Timestamp
  }

  enum Publication: Equatable {
    /// An issue may have been created since then.
    case begun(Timestamp)
    case made(number: Int, identity: Digest)

    init(of issue: Issue) { self = .made(number: issue.number, identity: issue.identity) }
  }

  struct PastDelivery: Equatable {
    let issueNumber: Int
    let time: Timestamp
    let delivery: Delivery
  }

  /// A clone or a branch that is further behind than this reads all issues again.
  private static let mostBookmarks = 20
  private static let deliveryDays = 30

  var holder: Holder?
  /// The host's accounts through which comments have been posted.
  var accounts: Set<String> = []
  var publications: [UUID: Publication] = [:]
  private(set) var deliveries: [PastDelivery] = []
  /// The newest first.
  private(set) var bookmarks: [Bookmark] = []
  /// Those of a later version of Transit.
  private var unknownLines: [String] = []

  init(text: String = "") {
    for line in text.lines where !line.isEmpty && !read(line.words) { unknownLines.append(line) }
  }

  var text: String {
    let lease = holder.map { ["lease \($0.clone) \($0.until.exact)"] } ?? []
    let published = publications.sorted { $0.key < $1.key }.map { task, publication in
      switch publication {
      case .begun(let time): "publishing \(task) \(time.exact)"
      case .made(let number, let identity): "published \(task) \(number) \(identity)"
      }
    }
    let sent = deliveries.map { "sent \($0.issueNumber) \($0.time.exact) \($0.delivery.word)" }
    let marks = bookmarks.map { (["bookmark"] + $0.words).joined(separator: " ") }
    let lines = lease + accounts.sorted().map { "account " + $0.percentEncoded } + published + sent + marks
    return (lines + unknownLines).map { $0 + "\n" }.joined()
  }

  mutating func add(_ bookmark: Bookmark) {
    bookmarks = Array(
      ([bookmark] + bookmarks.filter { $0.links != bookmark.links }).prefix(Self.mostBookmarks))
  }

  mutating func add(_ new: [PastDelivery]) {
    guard let latest = new.last?.time else { return }
    let oldest = latest.seconds - Self.deliveryDays * Timestamp.secondsPerDay
    deliveries = deliveries.filter { $0.time.seconds >= oldest } + new
  }

  /// For a clone that has run the bridge without a remote, and then gets one.
  mutating func join(_ other: SharedState) {
    accounts.formUnion(other.accounts)
    publications.merge(other.publications) { first, _ in first }
  }

  private mutating func read(_ words: [String]) -> Bool {
    let task = words.dropFirst().first.flatMap { UUID($0) }
    let time = words.dropFirst(2).first.flatMap { Timestamp($0, in: .utc) }
    switch (words.first, words.count) {
    case ("lease", 3): holder = time.map { Holder(clone: words[1], until: $0) }
    case ("account", 2): accounts.insert(words[1].percentDecoded)
    case ("publishing", 3):
      guard let task, let time else { return false }
      publications[task] = .begun(time)
    case ("published", 4):
      guard let task, let number = Int(digits: words[2].utf8) else { return false }
      publications[task] = .made(number: number, identity: Digest(spelled: words[3]))
    case ("sent", 4):
      guard let number = Int(words[1]), let time, let delivery = Delivery(word: words[3]) else {
        return false
      }
      deliveries.append(PastDelivery(issueNumber: number, time: time, delivery: delivery))
    case ("bookmark", _):
      guard let bookmark = Bookmark(words: Array(words.dropFirst())) else { return false }
      bookmarks.append(bookmark)
    default: return false
    }
    return true
  }
}
