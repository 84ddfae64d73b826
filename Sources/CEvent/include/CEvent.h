#pragma once

// These come first. libevent's headers define _GNU_SOURCE, and the C library's types would then differ from those that Swift has.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>

#include "OnDemand.h"

#define TRANSIT_LIBEVENT_FUNCTIONS(F) \
  F(bufferevent_enable) F(bufferevent_get_input) F(bufferevent_getfd) F(bufferevent_set_timeouts) \
  F(bufferevent_setwatermark) F(bufferevent_socket_new) F(evbuffer_add) F(evbuffer_add_cb) F(evbuffer_free) \
  F(evbuffer_get_length) F(evbuffer_new) F(evbuffer_pullup) F(event_add) F(event_base_dispatch) \
  F(event_base_loopbreak) F(event_base_new) F(event_new) F(evhttp_add_header) F(evhttp_bind_socket_with_handle) \
  F(evhttp_bound_socket_get_fd) F(evhttp_connection_get_bufferevent) F(evhttp_connection_set_closecb) \
  F(evhttp_new) F(evhttp_request_get_command) F(evhttp_request_get_connection) F(evhttp_request_get_evhttp_uri) \
  F(evhttp_request_get_input_buffer) F(evhttp_request_get_input_headers) F(evhttp_request_get_output_buffer) \
  F(evhttp_request_get_output_headers) F(evhttp_send_reply) F(evhttp_send_reply_chunk) F(evhttp_send_reply_end) \
  F(evhttp_send_reply_start) F(evhttp_set_allowed_methods) F(evhttp_set_bevcb) F(evhttp_set_flags) \
  F(evhttp_set_gencb) F(evhttp_set_max_body_size) F(evhttp_set_max_headers_size) F(evhttp_set_timeout) \
  F(evhttp_uri_get_path)

struct libevent_functions {
  /// Why none of them may be called; normally NULL.
  const char *failure;
  TRANSIT_LIBEVENT_FUNCTIONS(TRANSIT_DECLARE_FUNCTION)
};

struct libevent_functions transit_load_libevent(void);
