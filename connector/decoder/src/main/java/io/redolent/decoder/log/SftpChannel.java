package io.redolent.decoder.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Set;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpInputStreamAsync;
import org.apache.sshd.sftp.client.impl.SftpRemotePathChannel;

/**
 * A remote file whose every read sends all its requests at once. The library's own waits for each 8 KiB in turn. It
 * never reads ahead, since an online log's blocks change.
 */
final class SftpChannel extends SftpRemotePathChannel {
    /** The most that every server gives for one request. */
    private static final int REQUEST_BYTES = 32 << 10;

    SftpChannel(String path, SftpClient client) throws IOException {
        super(path, client, true, Set.of(SftpClient.OpenMode.Read));
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        byte[] bytes = new byte[target.remaining()];
        try (InputStream in = new Range(position, bytes.length)) {
            int count = in.read(bytes);
            target.put(bytes, 0, Math.max(0, count));
            return count;
        }
    }

    /** The library asks for data until it is past the file's size, which is here the offset of the last byte wanted. */
    private final class Range extends SftpInputStreamAsync {
        Range(long position, int length) {
            super(
                    (AbstractSftpClient) sftp,
                    Math.min(length, REQUEST_BYTES),
                    position,
                    position + length - 1,
                    getRemotePath(),
                    SftpChannel.this.handle,
                    false);
        }

        /** It would also ask for more to see whether the file has grown, which costs a round trip. */
        @Override
        protected void sendRequests() throws IOException {
            if (requestOffset <= fileSize || hasNoData()) {
                super.sendRequests();
            }
        }
    }
}
