package io.mainbeam.build;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Reader;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.FieldModel;
import java.lang.classfile.attribute.ConstantValueAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.SerializedLambda;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.jspecify.annotations.NullMarked;

/** Applies {@code serial-versions.properties} to the classes of the shaded jar. */
@NullMarked
public final class PinSerialVersions {
  private static final ClassDesc OBJECT_INPUT = ClassDesc.of(ObjectInputStream.class.getName());
  private static final ClassDesc SERIALIZED_LAMBDA = ClassDesc.of(SerializedLambda.class.getName());

  private PinSerialVersions() {}

  /** Takes the paths of the properties file and of the jar. */
  public static void main(String[] arguments) throws IOException {
    Properties entries = new Properties();
    try (Reader reader = Files.newBufferedReader(Path.of(arguments[0]))) {
      entries.load(reader);
    }
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[1]))) {
      for (String key : entries.stringPropertyNames()) {
        String[] names = key.split("#", 2);
        String value = entries.getProperty(key);
        ClassTransform transform;
        if (names.length == 1) {
          transform = addSerialVersion(Long.parseLong(value));
        } else if (value.equals("ignore")) {
          transform =
              names[1].startsWith("lambda$") ? deserializeAsNull(names[1]) : renameField(names[1]);
        } else {
          transform = addFieldDefault(ClassDesc.of(names[0]), names[1], Long.parseLong(value));
        }
        Path file = jar.getPath(names[0].replace('.', '/') + ".class");
        Files.write(file, ClassFile.of().transformClass(ClassFile.of().parse(file), transform));
      }
    }
  }

  private static ClassTransform addSerialVersion(long serialVersion) {
    return ClassTransform.endHandler(builder ->
        builder.withField(
            "serialVersionUID",
            CD_long,
            field ->
                field
                    .withFlags(ACC_PRIVATE | ACC_STATIC | ACC_FINAL)
                    .with(ConstantValueAttribute.of(serialVersion))));
  }

  /**
   * Deserialization skips a stored field that the class does not have. The field must be private.
   */
  private static ClassTransform renameField(String fieldName) {
    String newName = fieldName + "2";
    ClassTransform renameDeclaration =
        (builder, element) -> {
          if (element instanceof FieldModel field && field.fieldName().equalsString(fieldName)) {
            builder.withField(newName, field.fieldTypeSymbol(), field.flags().flagsMask());
          } else {
            builder.with(element);
          }
        };
    return renameDeclaration.andThen(
        ClassTransform.transformingMethodBodies((code, element) -> {
          if (element instanceof FieldInstruction access && access.name().equalsString(fieldName)) {
            code.fieldAccess(
                access.opcode(), access.owner().asSymbol(), newName, access.typeSymbol());
          } else {
            code.with(element);
          }
        }));
  }

  private static ClassTransform deserializeAsNull(String lambdaName) {
    return ClassTransform.transformingMethodBodies(
        method -> method.methodName().equalsString("$deserializeLambda$"),
        new CodeTransform() {
          @Override
          public void atStart(CodeBuilder code) {
            code.aload(0)
                .invokevirtual(SERIALIZED_LAMBDA, "getImplMethodName", MethodTypeDesc.of(CD_String))
                .loadConstant(lambdaName)
                .invokevirtual(CD_String, "equals", MethodTypeDesc.of(CD_boolean, CD_Object))
                .ifThen(block -> block.aconst_null().areturn());
          }

          @Override
          public void accept(CodeBuilder code, CodeElement element) {
            code.with(element);
          }
        });
  }

  /** Adds a {@code readObject} that sets the field first, so that a stored value replaces it. */
  private static ClassTransform addFieldDefault(ClassDesc owner, String fieldName, long value) {
    ClassTransform makeAssignable =
        ClassTransform.dropping(element ->
            element instanceof FieldModel field && field.fieldName().equalsString(fieldName));
    return makeAssignable.andThen(
        ClassTransform.endHandler(builder ->
            builder
                .withField(fieldName, CD_long, ACC_PRIVATE)
                .withMethodBody(
                    "readObject",
                    MethodTypeDesc.of(CD_void, OBJECT_INPUT),
                    ACC_PRIVATE,
                    code ->
                        code.aload(0)
                            .loadConstant(value)
                            .putfield(owner, fieldName, CD_long)
                            .aload(1)
                            .invokevirtual(OBJECT_INPUT, "defaultReadObject", MTD_void)
                            .return_())));
  }
}
