package io.redolent.decoder.stream;

/** What a {@link ChangeStream} delivers. */
public sealed interface StreamEvent permits Commit, Cut, Progress {
    /** Store it once all of the event is sent. */
    Position position();
}
