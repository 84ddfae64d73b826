import TransitModel

/// The UUID that a note or a copy gets when it is made a task. It is derived, so that two clones give the same one.
enum AdoptedUUID {
  /// The first is the usual one. Each later one serves if an earlier task began as the same text in the same place.
  static func candidates(place: String, firstBytes: [UInt8]) -> some Sequence<UUID> {
    let first = UUID.derived(from: place + "\n" + String(utf8: firstBytes.filter { $0 != 0x0D }))
    return sequence(first: first) { .derived(from: $0.description) }
  }
}
