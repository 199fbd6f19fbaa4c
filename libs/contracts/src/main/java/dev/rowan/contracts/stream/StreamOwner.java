package dev.rowan.contracts.stream;

/**
 * Who reads a partition, as the catalog has it beside the partition's offset. A session commits all its partitions
 * together, so one number stands for all their offsets.
 *
 * @param session one node's hold on some partitions of one stream, from a rebalance to the next
 * @param checkpoints how many the session has committed
 */
public record StreamOwner(String node, String session, long checkpoints) {
    public static StreamOwner parse(String text) {
        String[] parts = text.split(" ", 3);
        return new StreamOwner(parts[2], parts[1], Long.parseLong(parts[0]));
    }

    public String text() {
        return checkpoints + " " + session + " " + node;
    }

    public StreamOwner next() {
        return new StreamOwner(node, session, checkpoints + 1);
    }
}
