import TransitBase
import TransitJSON
import TransitModel

extension Dialect {
  /// A board's JSON is brought into the shape of its CSV.
  static let trello = Dialect(
    container: .tableOrJSON, headerSigns: [["Card ID", "Card Name", "List Name"]],
    columns: [
      .id: ["Card ID"], .name: ["Card Name"], .description: ["Card Description"], .status: ["List Name"],
      .project: ["Board Name"], .updated: ["Last Activity Date"], .tick: ["Due Complete"],
      .changed: ["Moved"], .plan(.assignee): ["Members"],
    ],
    days: .local, unpack: TrelloBoard.cards, adapt: { $0.changeEach { $0.adaptTrelloCard() } })
}

extension Record {
  fileprivate mutating func adaptTrelloCard() {
    // An ID starts with the second at which the card was made.
    if let id = value(for: .id)?.string, id.count == 24, let seconds = Int(id.prefix(8), radix: 16) {
      derive(.created, .string(Timestamp(seconds: seconds).description), from: "Card ID")
    }
    transform(.plan(.labels)) { $0.string == nil ? $0 : JSON(texts: $0.items.map(Self.trelloLabel)) }
    transform(.plan(.assignee)) { JSON(texts: $0.items) }
    let isArchived = self["Archived"]?.plainText.folded == "true"
    ending = isTicked ? .done : isArchived ? .abandoned : nil
  }

  /// A table spells a label `Name (colour)`, and the name may be empty.
  private static func trelloLabel(_ text: String) -> String {
    guard text.hasSuffix(")"), let opening = text.lastIndex(of: "(") else { return text }
    let name = String(text[..<opening]).trimmed
    return name.isEmpty ? String(text[opening...].dropFirst().dropLast()) : name
  }
}

private struct TrelloBoard {
  static let mostActionsExported = 1000

  let name: JSON
  let lists: [String: JSON]
  let members: [String: JSON]
  /// These two are by card. Actions are newest first.
  let checklists: [String: [JSON]]
  let actions: [String: [JSON]]

  static func cards(in document: JSON, of source: inout Source) -> [JSON]? {
    guard let cards = document["cards"], let lists = document["lists"] else { return nil }
    let actions = document["actions"]?.elements ?? []
    if actions.count >= mostActionsExported {
      source.remarks.append(
        "Older comments may be missing: Trello exports only a board's last \(mostActionsExported) actions.")
    }
    let board = TrelloBoard(
      name: document["name"] ?? .null, lists: lists.elements.keyed(by: id),
      members: (document["members"]?.elements ?? []).keyed(by: id),
      checklists: Dictionary(grouping: inOrder(document["checklists"])) { $0["idCard"]?.string ?? "" },
      actions: Dictionary(grouping: actions) { id(of: $0["data"]?["card"] ?? .null) })
    return cards.elements.map(board.row)
  }

  static func id(of object: JSON) -> String { object["id"]?.string ?? "" }

  static func inOrder(_ list: JSON?) -> [JSON] {
    func position(_ item: JSON) -> Double { item["pos"].flatMap { Double($0.plainText) } ?? 0 }
    return (list?.elements ?? []).sorted { position($0) < position($1) }
  }

  func row(for card: JSON) -> JSON {
    let list = lists[card["idList"]?.string ?? ""]
    let history = actions[Self.id(of: card)] ?? []
    let comments = history.reversed().filter { $0["type"]?.string == "commentCard" }.map {
      JSON(
        comment: $0["data"]?["text"]?.string ?? "", by: $0["memberCreator"]?["fullName"]?.string,
        at: $0["date"]?.string)
    }
    let sections = [card["desc"]?.string ?? ""] + checklists[Self.id(of: card), default: []].map(markdown)
    let cells: [(String, JSON?)] = [
      ("Card ID", card["id"]), ("Card Name", card["name"]), ("Card URL", card["url"]),
      ("Card Description", .string(sections.joined(separator: "\n\n"))), ("List Name", list?["name"]),
      ("Board Name", name),
      (
        "Labels",
        .array((card["labels"]?.elements ?? []).compactMap { $0["name"]?.unlessEmpty ?? $0["color"] })
      ),
      (
        "Members",
        .array((card["idMembers"]?.elements ?? []).compactMap { members[$0.plainText]?["fullName"] })
      ),
      ("Due Date", card["due"]), ("Start Date", card["start"]),
      ("Last Activity Date", card["dateLastActivity"]),
      ("Moved", history.first { $0["data"]?["listAfter"] != nil }?["date"]),
      ("Due Complete", card["dueComplete"]?.isTrue == true ? .bool(true) : nil),
      // The cards of an archived list are out of sight, though they are not marked so.
      ("Archived", [card, list].contains { $0?["closed"]?.isTrue == true } ? .bool(true) : nil),
      ("Attachment Links", .array((card["attachments"]?.elements ?? []).compactMap { $0["url"] })),
      ("Custom Fields", card["customFieldItems"]), ("Comments", .array(comments)),
    ]
    return .object(cells.map { ($0, $1 ?? .null) })
  }

  func markdown(for checklist: JSON) -> String {
    let items = Self.inOrder(checklist["checkItems"]).map {
      "- [\($0["state"]?.string == "complete" ? "x" : " ")] \($0.nameText.words.joined(separator: " "))"
    }
    return (["## \(checklist.nameText)", ""] + items).joined(separator: "\n")
  }
}
