package io.redolent.cluster;

/** A service did not start, refused a request, or did not get where it should in time. */
public final class ClusterException extends RuntimeException {
    public ClusterException(String message) {
        super(message);
    }

    public ClusterException(String message, Throwable cause) {
        super(message, cause);
    }
}
