package dev.rowan.fanout;

import dev.rowan.contracts.Trace;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One node's share of a fragment, which a virtual thread fetches into a bounded buffer.
 *
 * <p>Nothing is handed on until the result is complete or the buffer is full. Up to then a lost node's rows are dropped
 * and its segments divided among the others. Afterwards one other node repeats the whole share, and the rows that came
 * before are passed over. If the rows have no fixed order, the plan has to begin again.
 */
final class NodeCall {
    private static final long MAX_BUFFER_BYTES = 8 << 20;
    private static final long CHECKPOINT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    /** After this much silence, a node that has left the registry is given up. A dead host sends no reset. */
    private static final long SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Exchange exchange;
    private final Fragment fragment;
    private final Set<Node> lost;
    private final long capacity;
    private final Thread fetcher =
            Thread.ofVirtual().name("rowan-fanout").unstarted(Trace.current().around(this::fetch));

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Queue<Buffered> buffer = new ArrayDeque<>();
    private Node node;
    private long bufferedBytes;
    private boolean handedOn;
    private State state = State.CALLING;
    private @Nullable Throwable failure;

    private record Buffered(Batch batch, long bytes) {}

    private enum State {
        /** The first state, and after RETRYING if one node takes over: that node is being read. */
        CALLING,
        /** After CALLING: the node is lost, and others are being chosen or read. */
        RETRYING,
        /** After either of those: all rows are in, or there is a failure. */
        ENDED,
        /** After either of those: nobody wants the rows. */
        STOPPED
    }

    private NodeCall(Exchange exchange, Node node, Fragment fragment, Set<Node> lost, long capacity) {
        this.exchange = exchange;
        this.node = node;
        this.fragment = fragment;
        this.lost = new HashSet<>(lost);
        this.capacity = Math.clamp(capacity, 1, MAX_BUFFER_BYTES);
    }

    static NodeCall start(Exchange exchange, Node node, Fragment fragment, Set<Node> lost, long bufferBytes) {
        NodeCall call = new NodeCall(exchange, node, fragment, lost, bufferBytes);
        call.fetcher.start();
        return call;
    }

    /** Waits for the next batch, and gives null after the last. Any number of threads may take. */
    @Nullable Batch take() {
        exchange.execution().checkpoint();
        lock.lock();
        try {
            awaitRows();
            return next();
        } finally {
            lock.unlock();
        }
    }

    /** Waits until the buffer holds the whole result, or turns out too small for it. */
    boolean fitsItsBuffer() {
        lock.lock();
        try {
            awaitRows();
            return state == State.ENDED;
        } finally {
            lock.unlock();
        }
    }

    private void awaitRows() {
        long since = System.nanoTime();
        try {
            while (state != State.ENDED && (buffer.isEmpty() || !(handedOn || bufferedBytes >= capacity))) {
                if (!changed.await(CHECKPOINT_NANOS, TimeUnit.NANOSECONDS)) {
                    exchange.execution().checkpoint();
                }
                if (state == State.CALLING && System.nanoTime() - since > SILENCE_NANOS && !exchange.isLive(node)) {
                    fetcher.interrupt();
                }
            }
        } catch (InterruptedException _) {
            throw RowanException.interrupted();
        }
        switch (failure) {
            case null -> { }
            case Error error -> throw error;
            case Throwable exception -> throw (RuntimeException) exception;
        }
    }

    private @Nullable Batch next() {
        Buffered next = buffer.poll();
        if (next == null) {
            return null;
        }
        handedOn = true;
        bufferedBytes -= next.bytes();
        changed.signalAll();
        return next.batch();
    }

    void stop() {
        lock.lock();
        try {
            if (state != State.ENDED) {
                state = State.STOPPED;
                fetcher.interrupt();
                changed.signalAll();
            }
        } finally {
            lock.unlock();
        }
    }

    private void fetch() {
        Throwable thrown = null;
        try {
            fetchFromAnyNode();
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        lock.lock();
        try {
            failure = state == State.STOPPED ? new RowanException(Category.CANCELED, "Query cancelled") : thrown;
            state = State.ENDED;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private void fetchFromAnyNode() {
        ReceivedRows received = ReceivedRows.canResume(fragment.plan()) ? new ReceivedRows(this::put) : null;
        while (true) {
            try {
                exchange.call(node, fragment, received == null ? this::put : received);
                if (received != null && received.areDifferent()) {
                    throw Exchange.rowsLost("Another node gave other rows than the one that was lost");
                }
                return;
            } catch (RowanException e) {
                if (e.category() != Category.SERVICE_UNAVAILABLE || Exchange.hasLostRows(e)) {
                    throw e;
                }
                lost.add(node);
                if (dropRows(e)) {
                    fetchElsewhere(e);
                    return;
                }
                exchange.avoid(node);
                if (received == null) {
                    throw Exchange.rowsLost(e.getMessage());
                }
                received.rewind();
                turnTo(exchange.substitute(fragment, lost, e), e);
            }
        }
    }

    /** Begins a retry, and returns false if it is too late to drop the lost node's rows. */
    private boolean dropRows(RowanException cause) {
        lock.lock();
        try {
            enter(State.RETRYING, cause);
            // An interrupt was meant for the call that has now ended.
            Thread.interrupted();
            if (!handedOn) {
                buffer.clear();
                bufferedBytes = 0;
            }
            return !handedOn;
        } finally {
            lock.unlock();
        }
    }

    private void turnTo(Node substitute, RowanException cause) {
        lock.lock();
        try {
            enter(State.CALLING, cause);
            node = substitute;
        } finally {
            lock.unlock();
        }
    }

    private void enter(State next, RowanException unlessStopped) {
        if (state == State.STOPPED) {
            throw unlessStopped;
        }
        state = next;
    }

    private void fetchElsewhere(RowanException cause) {
        List<NodeCall> others = exchange.retry(fragment, lost, cause);
        try {
            for (NodeCall other : others) {
                Batch batch = other.take();
                while (batch != null && put(batch)) {
                    batch = other.take();
                }
            }
        } finally {
            others.forEach(NodeCall::stop);
        }
    }

    /** Waits for room, which holds back the node too. Returns false if the rows are no longer wanted. */
    private boolean put(Batch batch) {
        Buffered added = new Buffered(batch, batch.bytes());
        lock.lock();
        try {
            while (state != State.STOPPED && bufferedBytes >= capacity) {
                changed.awaitUninterruptibly();
            }
            buffer.add(added);
            bufferedBytes += added.bytes();
            if (handedOn || bufferedBytes >= capacity) {
                changed.signalAll();
            }
            return state != State.STOPPED;
        } finally {
            lock.unlock();
        }
    }
}
