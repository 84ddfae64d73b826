import TransitBase
import TransitJSON
import TransitModel
import TransitService
import TransitStore
import TransitSystem

/// Runs commands one at a time on another thread, since a write may wait for a lock or for the counter.
final class CommandQueue {
  /// What a job has done.
  private struct Outcome {
    /// For the user; empty to say nothing.
    var news = ""
    /// The handle of the task that it added.
    var added: String?
  }

  private struct Job {
    let tracker: BufferedTracker
    let directory: String
    /// It could change any file, and so waits until none of the tracker's is open.
    var needsFilesClosed = false
    /// What an added task was made of.
    var source: (proposal: TaskProposal, uri: String)?
    let run: @Sendable (Service) -> Reply<Outcome>
  }

  private let documents: OpenDocuments
  private let client: Client
  private let alarm: Alarm
  private var waiting: [Job] = []
  private var running: (job: Job, work: BackgroundJob<Reply<Outcome>>)?

  init(for documents: OpenDocuments, client: Client, ringing alarm: Alarm) {
    self.documents = documents
    self.client = client
    self.alarm = alarm
  }

  func add(_ command: Command, from buffer: Buffer) throws {
    let tracker = buffer.tracker
    let directory = documents.directory(of: buffer.document)
    switch command {
    case .move(let uuid, let status):
      waiting.append(Job(tracker: tracker, directory: directory) { Self.move(uuid, to: status, with: $0) })
    case .add(let range, let project):
      guard let proposal = TaskProposal(at: range, in: buffer.document) else {
        throw RPCError(
          .requestFailed, "The text for the new task is no longer there. Choose the action again.")
      }
      var fields = TaskEdit()
      fields.name = proposal.name
      fields.type = proposal.type
      fields.description = proposal.description(in: buffer.document, from: tracker.root)
      fields.project = project.map(ProjectReference.typed)
      waiting.append(
        Job(tracker: tracker, directory: directory, source: (proposal, buffer.document.uri)) { [fields] in
          Self.add(fields, with: $0)
        })
    case .mend:
      waiting.append(Job(tracker: tracker, directory: directory, needsFilesClosed: true, run: Self.mend))
      if tracker.hasOpenFiles {
        client.show(
          "The problem will be fixed when you have saved and closed the tracker's files.", as: .information)
      }
    }
  }

  /// Reports on the job that has ended, if one has, and starts the next that may run.
  func advance() {
    if running?.work.isFinished == true { awaitRunningJob() }
    guard running == nil,
      let index = waiting.firstIndex(where: { !$0.needsFilesClosed || !$0.tracker.hasOpenFiles })
    else { return }
    let job = waiting.remove(at: index)
    let service = job.tracker.service(workingIn: job.directory)
    running = (job, BackgroundJob(ringing: alarm) { [run = job.run] in run(service) })
  }

  /// For when the editor has gone, and so has no file open.
  func finish() {
    repeat {
      awaitRunningJob()
      advance()
    } while running != nil
  }

  private func awaitRunningJob() {
    guard let (job, work) = running else { return }
    let reply = work.wait()
    running = nil
    for warning in reply.warnings { client.show(warning, as: .warning) }
    switch reply.result {
    case .failure(let refusal): client.show(refusal.message, as: .error)
    case .success(let outcome):
      if !outcome.news.isEmpty { client.show(Message(outcome.news), as: .information) }
      if let handle = outcome.added, let (proposal, uri) = job.source, proposal.hasPlaceForNumber {
        writeBack(handle, for: proposal, in: uri)
      }
    }
    guard reply.aftermath.isHeldBack else { return }
    waiting.append(
      Job(tracker: job.tracker, directory: job.directory, needsFilesClosed: true) {
        [aftermath = reply.aftermath] in
        $0.resume(aftermath).map { _ in Outcome() }
      })
  }

  private func writeBack(_ handle: String, for proposal: TaskProposal, in uri: String) {
    guard let document = documents[uri], document.hasText,
      let edit = proposal.edit(writing: handle, in: document)
    else {
      return client.show(
        "The line that \(handle) was created from has changed. Type its number there yourself.", as: .warning)
    }
    client.request(
      "workspace/applyEdit", ["label": .string("Name \(handle)"), "edit": document.workspaceEdit(edit)])
  }

  private static func move(_ task: UUID, to status: Status, with service: Service) -> Reply<Outcome> {
    service.editTask(TaskReference(task), TaskEdit(status: status)).map {
      Outcome(news: "\($0.change.after.handle): \($0.change.summary) (\($0.change.after.name))")
    }
  }

  private static func add(_ fields: TaskEdit, with service: Service) -> Reply<Outcome> {
    service.addTask(fields).map {
      Outcome(news: "Added \($0.task.handle): \($0.task.name)", added: $0.task.handle)
    }
  }

  @Sendable private static func mend(with service: Service) -> Reply<Outcome> {
    service.check(fixing: true).map {
      Outcome(news: $0.fixed.isEmpty ? "" : "Fixed \($0.fixed.count.counting("finding")).")
    }
  }
}
