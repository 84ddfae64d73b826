import TransitBase

/// Stands for a text in a link's base, to tell later whether it has changed.
package struct Digest: Hashable, Sendable, CustomStringConvertible {
  package let description: String

  package init(of text: String) { description = UUID.derived(from: text).short }

  /// Labels that differ only in case are one.
  package init(ofLabel name: String) { self.init(of: name.folded) }

  package init(spelled text: String) { description = text }
}
