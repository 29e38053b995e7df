import Platform
import Testing

@Suite(.timeLimit(.minutes(1))) struct PipeTests {
  private let path = "\(environment("TMPDIR") ?? "/tmp")/oddstop-pipe-\(UInt64.random(in: 0 ... .max))"

  /// Starts a read, and returns once its thread is about to make it.
  private func startReading(_ file: File, until stop: StopSignal) async -> Task<Result<[UInt8], SystemError>, Never> {
    let start = Promise<Void>()
    let task = Task {
      await offloaded {
        start.fulfil(())
        return Result { () throws(SystemError) in try file.read(until: stop) }
      }
    }
    await start.value
    return task
  }

  @Test func aReadOfASilentPipeCanBeStoppedAndLeavesItBlocking() async throws {
    let pipe = try File.pipe()
    defer { withExtendedLifetime(pipe) {} }
    let stop = StopSignal()
    let reading = await startReading(pipe.reader, until: stop)
    stop.raise()
    #expect(await reading.value == .failure(SystemError(ECANCELED)))
    #expect(fcntl(pipe.reader.descriptor, F_GETFL) & O_NONBLOCK == 0)
  }

  @Test func theWaitForANamedPipesFirstWriterCanBeStopped() async throws {
    try #require(mkfifo(path, 0o600) == 0)
    defer { unlink(path) }
    let stop = StopSignal()
    let reading = await startReading(try File(reading: path), until: stop)
    stop.raise()
    #expect(await reading.value == .failure(SystemError(ECANCELED)))
  }

  @Test func aNamedPipeIsReadFromItsFirstWriterUntilThatLeaves() async throws {
    try #require(mkfifo(path, 0o600) == 0)
    defer { unlink(path) }
    let file = try File(reading: path)
    let reading = await startReading(file, until: StopSignal())
    try File(path, flags: O_WRONLY).write([1, 2])
    #expect(await reading.value == .success([1, 2]))
    #expect(await startReading(file, until: StopSignal()).value == .success([]))
  }

  @Test func aRegularFileOpenedForReadingEnds() throws {
    try File(path, flags: O_WRONLY | O_CREAT).write([1, 2])
    defer { unlink(path) }
    #expect(try File(reading: path).readToEnd(limit: 10) == [1, 2])
  }
}
