// The cardbots C library from Dart or Flutter. It needs no packages, so copy this file as it is.

import 'dart:convert';
import 'dart:ffi';
import 'dart:io';
import 'dart:isolate';

typedef Json = Map<String, dynamic>;
typedef _Text = Pointer<Uint8>;

class CardbotsException implements Exception {
  CardbotsException(this.error);

  /// It has a `code`, a `reason` and a `message`, and may name a `field`.
  final Json error;

  @override
  String toString() => 'CardbotsException: ${error['message']}';
}

/// Takes GetMove's request. The search runs in another isolate, so the screen never waits for it.
Future<Json> getMove(Json request) async {
  final text = jsonEncode(request);
  final Json reply = jsonDecode(await Isolate.run(() => _call(text)));
  if (reply.containsKey('code')) throw CardbotsException(reply);
  return reply;
}

final _library = DynamicLibrary.open(switch (Platform.operatingSystem) {
  'windows' => 'cardbots.dll',
  'ios' || 'macos' => 'libcardbots.dylib',
  _ => 'libcardbots.so',
});
final _system = Platform.isWindows ? DynamicLibrary.open('ucrtbase.dll') : DynamicLibrary.process();

final _calloc = _system.lookupFunction<_Text Function(Size, Size), _Text Function(int, int)>(
  'calloc',
);
final _free = _system.lookupFunction<Void Function(_Text), void Function(_Text)>('free');
final _getMove = _library.lookupFunction<_Text Function(_Text), _Text Function(_Text)>(
  'cardbots_get_move',
);
final _freeReply = _library.lookupFunction<Void Function(_Text), void Function(_Text)>(
  'cardbots_free',
);

String _call(String request) {
  final bytes = utf8.encode(request);
  final given = _calloc(bytes.length + 1, 1);
  if (given == nullptr) throw const OutOfMemoryError();
  given.asTypedList(bytes.length).setAll(0, bytes);
  final reply = _getMove(given);
  _free(given);
  var length = 0;
  while (reply[length] != 0) length++;
  final text = utf8.decode(reply.asTypedList(length));
  _freeReply(reply);
  return text;
}
