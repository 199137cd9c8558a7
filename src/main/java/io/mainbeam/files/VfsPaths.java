package io.mainbeam.files;

import static io.mainbeam.error.ErrorCode.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.mainbeam.error.MainBeamException;
import java.io.IOException;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The path syntax that Hop takes from Commons VFS. */
public final class VfsPaths {
  private static final Pattern VFS_SCHEME =
      Pattern.compile(
          "(gz|bz2|zip|jar|war|par|ear|sar|ejb3|tar|tgz|tbz2|ram|tmp|res):",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern COMPRESSED_FILE =
      Pattern.compile("(gz|bz2):([^!]+\\.\\1)(!/?[^!/]*)?");
  private static final Pattern ROOT =
      Pattern.compile("([a-zA-Z][-\\w+.]+:(//[^/\\\\]*)?)?[/\\\\]?");
  private static final Pattern SEGMENT = Pattern.compile("[^/]+");
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private VfsPaths() {}

  /** Fails if {@code path} has a scheme that only VFS knows, and would pass for a relative path. */
  public static void checkScheme(String path) {
    Matcher scheme = VFS_SCHEME.matcher(path);
    if (scheme.lookingAt()) {
      throw new MainBeamException(
              NOT_SUPPORTED,
              "the scheme %s of %s is not supported here"
                  .formatted(scheme.group(), MainBeamException.withoutControls(path)))
          .withFix(
              "name the file without the scheme; text, JSON and XML inputs decompress a file by its"
                  + " extension, and an archive of several files must be extracted first");
    }
  }

  /**
   * Removes {@code gz:} or {@code bz2:} from a file with that extension, for a reader that
   * decompresses by extension. Any other path is unchanged.
   */
  public static String removeCompressionScheme(String path) {
    Matcher compressed = COMPRESSED_FILE.matcher(path);
    return compressed.matches() ? compressed.group(2) : path;
  }

  /** Returns the URI of an absolute local path, with the characters escaped that VFS escapes. */
  public static String toFileUri(String path) {
    return "file://" + path.replace("%", "%25").replace(" ", "%20").replace("#", "%23");
  }

  static String resolve(FileStore files, String path) {
    if (path.indexOf('\\') < 0 && path.indexOf('%') < 0) {
      return files.absolute(path);
    }
    checkScheme(path);
    String separated = rewriteSegments(files, path, segment -> segment.replace('\\', '/'));
    return files.absolute(rewriteSegments(files, separated, VfsPaths::decodeEscapes));
  }

  /** A segment that exists as written is kept, so that a listed path always names its file. */
  private static String rewriteSegments(
      FileStore files, String path, UnaryOperator<String> rewrite) {
    String root = ROOT.matcher(path).results().findFirst().orElseThrow().group();
    StringBuilder result = new StringBuilder(root.replace('\\', '/'));
    Matcher segments = SEGMENT.matcher(path.substring(root.length()));
    while (segments.find()) {
      String segment = segments.group();
      String rewritten = rewrite.apply(segment);
      segments.appendReplacement(result, "");
      result.append(
          rewritten.equals(segment) || exists(files, result + segment) ? segment : rewritten);
    }
    return segments.appendTail(result).toString();
  }

  private static boolean exists(FileStore files, String path) {
    try {
      return files.find(path).isPresent();
    } catch (IOException e) {
      throw FileStore.failure("look for", path, e);
    }
  }

  private static String decodeEscapes(String segment) {
    return ESCAPES.matcher(segment).replaceAll(run -> Matcher.quoteReplacement(decodeRun(run)));
  }

  /** Bytes that are not UTF-8 were not meant as escapes, as in {@code 10%accuracy}. */
  private static String decodeRun(MatchResult run) {
    byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
    return Utf8.isWellFormed(bytes) ? new String(bytes, UTF_8) : run.group();
  }
}
