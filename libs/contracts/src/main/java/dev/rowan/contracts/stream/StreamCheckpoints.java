package dev.rowan.contracts.stream;

/** Commits what streams have read, for a writer whose snapshot must have every row that a query could see. */
@FunctionalInterface
public interface StreamCheckpoints {
    StreamCheckpoints NONE = (_, _) -> {};

    /**
     * Returns once the rows that were live at the call are committed, also those that had to be read again.
     *
     * @param checkpoint is run while it waits, and throws to end the wait
     */
    void commitLiveRows(String table, Runnable checkpoint);
}
