import CSystem
import Synchronization

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Work on a thread of its own. Unlike a pool's, the thread is gone once the work is, so a later fork is safe.
package final class BackgroundWork {
  private final class Job {
    let body: () -> Void

    init(_ body: @escaping () -> Void) { self.body = body }
  }

  private var thread: pthread_t?

  /// Where no thread can be had, the work is done at once.
  package init(_ body: @escaping @Sendable () -> Void) {
    let job = Unmanaged.passRetained(Job(body))
    let handle = UnsafeMutablePointer<pthread_t>.allocate(capacity: 1)
    defer { handle.deallocate() }
    if transit_start_thread(
      handle, { $0.map { Unmanaged<Job>.fromOpaque($0) }?.takeRetainedValue().body() }, job.toOpaque())
    {
      thread = handle.pointee
    } else {
      job.takeRetainedValue().body()
    }
  }

  deinit { wait() }

  package func wait() {
    if let thread { pthread_join(thread, nil) }
    thread = nil
  }
}

extension Array where Element: Sendable {
  /// Like `map`, on all cores.
  package func parallelMap<Value: Sendable>(_ transform: @escaping @Sendable (Element) -> Value) -> [Value] {
    let shared = SharedResults<Value>(count: count)
    let work: @Sendable () -> Void = {
      while case let index = shared.next.add(1, ordering: .relaxed).oldValue, index < count {
        let value = transform(self[index])
        shared.values.withLock { $0[index] = value }
      }
    }
    let helpers = (0..<Swift.min(count, sysconf(Int32(_SC_NPROCESSORS_ONLN)), 16)).dropFirst().map { _ in
      BackgroundWork(work)
    }
    work()
    for helper in helpers { helper.wait() }
    return shared.values.withLock { $0.compactMap { $0 } }
  }
}

private final class SharedResults<Value: Sendable>: Sendable {
  let next = Atomic(0)
  let values: Mutex<[Value?]>

  init(count: Int) { values = Mutex(Array(repeating: nil, count: count)) }
}
