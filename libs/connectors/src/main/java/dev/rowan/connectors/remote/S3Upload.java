package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.ChannelRange;
import dev.rowan.contracts.spec.S3Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Sends one file to S3, in parts if it is large, so that a fault costs only one part. The server checks each part. */
final class S3Upload {
    private static final long PART_BYTES = 16 << 20;
    private static final int MAX_PARTS = 10_000;

    private final S3Service service;
    private final S3Location target;
    private final FileChannel file;
    private final String action;

    private S3Upload(S3Service service, S3Location target, FileChannel file) {
        this.service = service;
        this.target = target;
        this.file = file;
        this.action = "write [" + target + "]";
    }

    /** Returns once the server has said that it has the whole object. */
    static void run(S3Service service, Path path, S3Location target) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            S3Upload upload = new S3Upload(service, target, file);
            if (file.size() <= PART_BYTES) {
                upload.whole(file.size());
            } else {
                upload.inParts(file.size());
            }
        }
    }

    private void whole(long size) throws IOException {
        String digest = md5(0, size);
        service.call(action, () -> service.client.putObject(
                request -> request.bucket(target.bucket()).key(target.key()).contentMD5(digest), body(0, size)));
    }

    private void inParts(long size) throws IOException {
        String id = service.call(action, () -> service.client.createMultipartUpload(
                request -> request.bucket(target.bucket()).key(target.key()))).uploadId();
        try {
            long partBytes = Math.max(PART_BYTES, Math.ceilDiv(size, MAX_PARTS));
            List<CompletedPart> parts = new ArrayList<>();
            for (long from = 0; from < size; from += partBytes) {
                parts.add(part(id, parts.size() + 1, from, Math.min(from + partBytes, size)));
            }
            service.call(action, () -> complete(id, parts, size));
        } catch (IOException | RuntimeException e) {
            try {
                service.client.abortMultipartUpload(
                        request -> request.bucket(target.bucket()).key(target.key()).uploadId(id));
            } catch (RuntimeException _) {
                // The parts stay until the bucket's lifecycle rule removes them.
            }
            throw e;
        }
    }

    private CompletedPart part(String id, int number, long from, long to) throws IOException {
        String digest = md5(from, to);
        String tag = service.call(action, () -> service.client.uploadPart(
                request -> request.bucket(target.bucket()).key(target.key())
                        .uploadId(id).partNumber(number).contentMD5(digest),
                body(from, to))).eTag();
        return CompletedPart.builder().partNumber(number).eTag(tag).build();
    }

    private Object complete(String id, List<CompletedPart> parts, long size) {
        try {
            return service.client.completeMultipartUpload(request -> request.bucket(target.bucket()).key(target.key())
                    .uploadId(id).multipartUpload(upload -> upload.parts(parts)));
        } catch (S3Exception e) {
            // An earlier try went through if only its answer was lost. No one else writes this key.
            return service.find(target).filter(stored -> stored.size() == size).orElseThrow(() -> e);
        }
    }

    private RequestBody body(long from, long to) {
        return RequestBody.fromContentProvider(() -> range(from, to), to - from, "application/octet-stream");
    }

    private InputStream range(long from, long to) {
        return new ChannelRange(file, from, to, () -> {});
    }

    private String md5(long from, long to) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            range(from, to).transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return Base64.getEncoder().encodeToString(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
