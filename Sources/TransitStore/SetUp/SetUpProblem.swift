import TransitBase

/// Something in one clone's set-up that will make a later command fail, or do less than the user expects.
package struct SetUpProblem {
  package enum Subject: String {
    case driver, identity, remote, counter, link, hooks
  }

  package let subject: Subject
  package let cause: String
  package let remedy: Message

  package init(_ subject: Subject, _ cause: String, remedy: Message) {
    self.subject = subject
    self.cause = cause
    self.remedy = remedy
  }
}
